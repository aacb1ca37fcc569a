// What the app keeps in the browser. Later releases must go on reading `files` and the ledger.
//
//   files   the bytes of each file under Python's home folder, by its path there
//   notes   "ledger": {revision, files}, with the revision at which each file was last written
//   pages   what Python has drawn and can draw again, so that it opens without Python
import { openDB } from "./libraries/idb.js";

export const LISTS = "lists/";
export const NO_LEDGER = { revision: 0, files: {} };

// Each app on one host has its own. It opens again if the browser has closed it, as iOS does.
export function databaseOf(root) {
  let opening = null;
  const forget = () => (opening = null);
  const upgrade = (database) => ["files", "notes", "pages"].forEach((name) => database.createObjectStore(name));
  return () =>
    (opening ??= openDB(`muster ${new URL(root).pathname}`, 1, { upgrade, terminated: forget }).catch((error) => {
      forget();
      throw error;
    }));
}

export const ledgerIn = async (database) => (await database.get("notes", "ledger")) ?? NO_LEDGER;

export function listsIn(ledger) {
  const names = Object.keys(ledger.files).filter((path) => path.startsWith(LISTS));
  return names.map((path) => path.slice(LISTS.length)).filter((name) => !name.includes("/"));
}
