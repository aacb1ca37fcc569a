// What the app keeps in the browser. Later releases must go on reading `files` and the ledger.
//
//   files   the bytes of each file under Python's home folder, by its path there
//   notes   "ledger": {revision, files}, with the revision at which each file was last written
//   pages   what Python has drawn and can draw again, so that it opens without Python
import { openDB, unwrap } from "./libraries/idb.js";

export const LISTS = "lists/";
export const NO_LEDGER = { revision: 0, files: {} };

const underWay = new Set();

// Each app on one host has its own. It opens again if the browser has closed it, as iOS does.
export function databaseOf(root) {
  let opening = null;
  const forget = () => (opening = null);
  const upgrade = (database) => ["files", "notes", "pages"].forEach((name) => database.createObjectStore(name));
  const open = () => openDB(`muster ${new URL(root).pathname}`, 1, { upgrade, terminated: forget }).then(watched);
  return () => (opening ??= open().catch((error) => (forget(), Promise.reject(error))));
}

function watched(database) {
  const plain = unwrap(database);
  const begin = plain.transaction.bind(plain);
  plain.transaction = (...given) => {
    const transaction = begin(...given);
    underWay.add(transaction);
    for (const end of ["complete", "abort"]) transaction.addEventListener(end, () => underWay.delete(transaction));
    return transaction;
  };
  return database;
}

export function giveUpTransactions() {
  for (const transaction of underWay) {
    try {
      transaction.abort();
    } catch {
      // It has finished, and is about to say so.
    }
  }
}

export const ledgerIn = async (database) => (await database.get("notes", "ledger")) ?? NO_LEDGER;

export function listsIn(ledger) {
  const names = Object.keys(ledger.files).filter((path) => path.startsWith(LISTS));
  return names.map((path) => path.slice(LISTS.length)).filter((name) => !name.includes("/"));
}
