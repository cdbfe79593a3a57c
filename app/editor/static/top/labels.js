/** Label names: their kinds, their colours, and finding one by a few of its letters. */

const MAX_NAME = 100;
const HUES = 24;

/** @typedef {"IN" | "SL"} Kind */
/** @typedef {{label: string, isNew: boolean}} Option */

export const KIND_NAMES = { IN: "intent", SL: "slot" };

/** @param {string | null} label `null` is a root whose intent is not chosen yet. @returns {Kind} */
export function kindOf(label) {
  return label?.startsWith("SL:") ? "SL" : "IN";
}

/** @param {Kind} kind @returns {Kind} The kind of the nodes directly above and below one of this kind. */
export function otherKind(kind) {
  return kind === "IN" ? "SL" : "IN";
}

/** @param {string} label @returns {number} A hue in degrees that depends on the name alone (FNV-1a). */
export function hueOf(label) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < label.length; at++) hash = Math.imul(hash ^ label.charCodeAt(at), 0x01000193);
  return ((hash >>> 8) % HUES) * (360 / HUES);
}

/**
 * The labels to offer for what the user has typed: the best matches first, the most used first among equals,
 * and at the end the label that the letters would create.
 * @param {string} typed
 * @param {Kind[]} kinds The legal ones.
 * @param {Map<string, number>} uses
 * @returns {Option[]}
 */
export function optionsFor(typed, kinds, uses) {
  const [, prefix, rest] = /^\s*(?:(in|sl):)?(.*)$/is.exec(typed) ?? [];
  const legal = kinds.filter((kind) => !prefix || kind === prefix.toUpperCase());
  const name = upperSnake(rest);
  const matches = [...uses]
    .filter(([label]) => legal.includes(kindOf(label)))
    .map(([label, count]) => ({ label, count, rank: rankOf(name, upperSnake(label.slice(3))) }))
    .filter(({ rank }) => rank !== null)
    .sort((a, b) => Number(a.rank) - Number(b.rank) || b.count - a.count || a.label.localeCompare(b.label));
  const fresh = legal
    .filter((kind) => name && !matches.some(({ label, rank }) => rank === 0 && kindOf(label) === kind))
    .map((kind) => `${kind}:${name}`)
    .filter((label) => [...label].length <= MAX_NAME);
  return [...matches.map(({ label }) => ({ label, isNew: false })), ...fresh.map((label) => ({ label, isNew: true }))];
}

/** @param {string} text */
function upperSnake(text) {
  return text
    .toUpperCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, "_")
    .replace(/^_|_$/g, "");
}

/** @param {string} typed @param {string} name @returns {number | null} Lower is better; `null` is no match. */
function rankOf(typed, name) {
  if (!typed) return 1;
  if (name === typed) return 0;
  if (name.startsWith(typed)) return 1;
  if (name.includes(`_${typed}`)) return 2;
  if (abbreviates(typed.replaceAll("_", ""), name.split("_"))) return 3;
  return name.includes(typed) ? 4 : null;
}

/**
 * Whether the letters are the beginnings of some of the parts, in order: GED or GETDUR for GET_ESTIMATED_DURATION.
 * @param {string} letters
 * @param {string[]} parts
 */
function abbreviates(letters, parts) {
  const reached = new Set([0]);
  for (const part of parts) {
    for (const from of [...reached]) {
      for (let at = 0; at < part.length && part[at] === letters[from + at]; at++) reached.add(from + at + 1);
    }
  }
  return reached.has(letters.length);
}
