/** The entry point that Streamlit calls, on mounting the component and again whenever its data may have changed. */
import { Api } from "./api.js";
import { Desk } from "./desk.js";
import { Outbox } from "./outbox.js";
import { Shelf } from "./shelf.js";
/** @import {Page} from "./desk.js" */

const ANNOTATOR = "local";

/**
 * @type {Map<string, {api: Api, shelf: Shelf, outbox: Outbox}>} These outlive the editor, so saves drain on any page.
 */
const connections = new Map();
/** @type {WeakMap<Node, {page: string, desk: Desk}>} */
const mounts = new WeakMap();

/** @param {{data: Page, parentElement: HTMLElement | ShadowRoot}} component */
export default function mount({ data, parentElement }) {
  const unmount = () => {
    mounts.get(parentElement)?.desk.unmount();
    mounts.delete(parentElement);
  };
  const page = JSON.stringify(data);
  if (mounts.get(parentElement)?.page === page) return unmount;
  unmount();
  const { api, shelf, outbox } = connect(data);
  const desk = new Desk(data, api, shelf, outbox);
  mounts.set(parentElement, { page, desk });
  parentElement.append(desk.element);
  void outbox.flush();
  void desk.mount();
  return unmount;
}

/** @param {Page} page */
function connect({ database, project }) {
  const scope = [database, ANNOTATOR, project];
  let connection = connections.get(JSON.stringify(scope));
  if (!connection) {
    const api = new Api(project, database);
    const shelf = new Shelf(browserStorage(), scope);
    connection = { api, shelf, outbox: new Outbox(shelf, (operations) => api.send(operations)) };
    connections.set(JSON.stringify(scope), connection);
  }
  return connection;
}

/** Merely naming `localStorage` throws in a browser that blocks site data. */
function browserStorage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}
