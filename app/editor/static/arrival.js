/** Where the editor opens: at what the address names, or else where the user left off. */
/** @import {Api} from "./api.js" */

/**
 * @param {Api} api
 * @param {(string | null)[]} wanted Best first. They may be left over from another project, or never have been stored.
 * @param {boolean} required Whether to fall back on the likeliest target, rather than on all domains.
 */
export async function firstDomain(api, wanted, required) {
  const named = wanted.filter((name) => name !== null);
  if (!required && !named.length) return null;
  const reply = await api.queue({ state: "open", domain: null, count: 0, exclude: [] }).catch(() => null);
  const known = reply ? reply.domains.map(({ name }) => name) : named;
  return named.find((name) => known.includes(name)) ?? (required ? known[0] : null) ?? null;
}

/**
 * Take a parameter out of the address once the user has moved on, so that a reload does not lead back.
 * @param {string} name
 */
export function forgetParameter(name) {
  const address = new URL(location.href);
  if (!address.searchParams.has(name)) return;
  address.searchParams.delete(name);
  history.replaceState(history.state, "", address);
}
