// Where this version of the app has its files, which `make app` writes into the page.
import { databaseOf } from "./database.js";

const root = new URL(".", location.href).href;
const written = JSON.parse(document.getElementById("site").textContent);
const whole = (path) => new URL(path, root).href;
const each = (table, change) => Object.fromEntries(Object.entries(table).map(change));

export const site = {
  ...written,
  ...each(written.places, ([name, path]) => [name, whole(path)]),
  packs: each(written.packs, ([name, path]) => [name, whole(path)]),
  startSizes: each(written.startSizes, ([path, size]) => [whole(path), size]),
  root,
};
export const database = databaseOf(root);

// A page of the builder is at the app's address, `#`, and its route.
export const addressOf = (route) => `${root}#${route}`;
export const routeOf = (address) => new URL(address, root).hash.slice(1);

// Small things for all of this app's tabs. None is worth an error if it cannot be kept.
const keyOf = (name) => `muster ${new URL(root).pathname} ${name}`;
export const recall = (name) => JSON.parse(localStorage.getItem(keyOf(name)));
export function remember(name, value) {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    // The page that is open still has it.
  }
}
