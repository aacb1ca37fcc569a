// Keeps Python's home folder and the browser's database the same.
//
// Each tab has a Python of its own. Before a request it takes in what the others have stored, and
// afterwards it stores what it wrote, all or nothing. No lock is held, since a phone freezes tabs.
import { NO_LEDGER, ledgerIn } from "./database.js";

const HOME = "/muster";

export class Clash extends Error {}

export class Disk {
  #known = new Map(); // by path: its revision in the ledger, and its stamp in the folder

  constructor(FS, database) {
    Object.assign(this, { FS, database });
    FS.mkdirTree(HOME);
  }

  async takeIn() {
    const database = await this.database();
    if (!this.#outdated(await ledgerIn(database)).length) return;
    const reading = database.transaction(["notes", "files"]);
    const ledger = (await reading.objectStore("notes").get("ledger")) ?? NO_LEDGER;
    const paths = this.#outdated(ledger);
    const contents = await Promise.all(paths.map((path) => reading.objectStore("files").get(path)));
    paths.forEach((path, at) => this.#put(path, contents[at], ledger.files[path]));
  }

  // Throws Clash if another tab has changed one of the same files.
  async store() {
    const changes = this.#changes();
    if (!changes.size) return;
    const writing = (await this.database()).transaction(["notes", "files"], "readwrite");
    const [notes, files] = [writing.objectStore("notes"), writing.objectStore("files")];
    const ledger = (await notes.get("ledger")) ?? structuredClone(NO_LEDGER);
    const isAnothers = (path) => ledger.files[path] !== this.#known.get(path)?.revision;
    if ([...changes.keys()].some(isAnothers)) throw new Clash();
    const [revision, writes] = [++ledger.revision, [writing.done]];
    try {
      for (const [path, stamp] of changes) {
        writes.push(stamp ? files.put(this.FS.readFile(`${HOME}/${path}`), path) : files.delete(path));
        if (stamp) ledger.files[path] = revision;
        else delete ledger.files[path];
      }
      writes.push(notes.put(ledger, "ledger"));
    } catch (error) {
      writing.abort();
      await Promise.allSettled(writes);
      throw error;
    }
    await Promise.all(writes).catch((error) => Promise.reject(writing.error ?? error));
    for (const [path, stamp] of changes) {
      if (stamp) this.#known.set(path, { revision, stamp });
      else this.#known.delete(path);
    }
  }

  // Back to what is stored.
  async undo() {
    for (const path of this.#changes().keys()) this.#put(path, undefined);
    await this.takeIn();
  }

  #outdated(ledger) {
    const paths = new Set([...Object.keys(ledger.files), ...this.#known.keys()]);
    return [...paths].filter((path) => ledger.files[path] !== this.#known.get(path)?.revision);
  }

  // Always as a new file, by which Python's caches know that it has changed.
  #put(path, bytes, revision) {
    const { FS } = this;
    const file = `${HOME}/${path}`;
    if (FS.analyzePath(file).exists) FS.unlink(file);
    this.#known.delete(path);
    if (!bytes) return;
    FS.mkdirTree(file.slice(0, file.lastIndexOf("/")));
    FS.writeFile(file, bytes, { canOwn: true });
    this.#known.set(path, { revision, stamp: FS.lookupPath(file).node.id });
  }

  // The new stamp of each, or null for one that has gone. Muster never writes into an old file.
  #changes() {
    const now = new Map(filesUnder(this.FS.lookupPath(HOME).node));
    const written = [...now].filter(([path, stamp]) => this.#known.get(path)?.stamp !== stamp);
    const gone = [...this.#known.keys()].filter((path) => !now.has(path));
    return new Map([...written, ...gone.map((path) => [path, null])]);
  }
}

function* filesUnder(folder, above = "") {
  for (const [name, node] of Object.entries(folder.contents)) {
    if (node.isFolder) yield* filesUnder(node, `${above}${name}/`);
    else yield [above + name, node.id];
  }
}
