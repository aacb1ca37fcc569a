// What Python asks of the browser. builder/browser/bridge.py says how it waits for an answer.
import { canvasOf, codesIn } from "./codes.js";
import { Download } from "./downloads.js";
import { fetchPack, unpack } from "./packs.js";

const JPEG_QUALITY = 0.88;
const done = (value) => ({ state: "done", value });

export class Bridge {
  waiting = null; // for what Python last gave a request up
  latestDownload = null;
  #outcomes = new Map(); // for this request alone, so that what failed is tried again in the next
  #unpacked = new Set();
  #writer = null;

  // `tell` gets the name of each part that is being fetched.
  constructor(site, FS, tell) {
    Object.assign(this, { site, FS, tell });
  }

  beginRequest() {
    this.#outcomes.clear();
  }

  #once(key, work) {
    if (this.#outcomes.has(key)) return this.#outcomes.get(key);
    this.waiting = work()
      .then(done, (error) => ({ state: "failed", value: error.message }))
      .then((outcome) => this.#outcomes.set(key, outcome));
    return { state: "waiting" };
  }

  pack(name) {
    if (this.#unpacked.has(name)) return done();
    return this.#once(name, async () => {
      this.tell(name);
      unpack(this.FS, await fetchPack(this.site.packs[name]));
      this.#unpacked.add(name);
    });
  }

  async loadWriter() {
    const zxing = await import("./libraries/zxing/writer/index.js");
    const overrides = { locateFile: () => this.site.writer };
    this.#writer = await zxing.prepareZXingModule({ overrides, fireImmediately: true }).catch((error) => {
      zxing.purgeZXingModule();
      throw error;
    });
  }

  // By the module's own function, since the library's wrapper gives only a promise.
  qr(text) {
    if (!this.#writer) return this.#once("writer", () => this.loadWriter());
    const plain = { format: "QRCode", scale: 1, rotate: 0, invert: false, addHRT: false, addQuietZones: false };
    const options = `ecLevel=M${/^[\0-\x7f]*$/.test(text) ? "" : ",eci=UTF8"}`;
    return done(this.#writer.writeBarcodeFromText(text, { ...plain, options }).symbol);
  }

  shrunk(key, data, side, mostPixels) {
    return this.#once(`shrunk ${key}`, async () => {
      const picture = await pictureOf(data.toJs(), mostPixels);
      const canvas = canvasOf(picture, Math.min(1, side / Math.max(picture.width, picture.height)));
      const jpeg = await (await canvas.convertToBlob({ type: "image/jpeg", quality: JPEG_QUALITY })).bytes();
      return { jpeg, width: canvas.width, height: canvas.height };
    });
  }

  codesInPhoto(key, data, mostPixels) {
    return this.#once(`codes ${key}`, async () => codesIn(await pictureOf(data.toJs(), mostPixels), this.site));
  }

  codesInScan(key, data, seconds) {
    return this.#once(`codes ${key}`, () => {
      const worker = new Worker(new URL("scan-worker.js", import.meta.url), { type: "module" });
      this.tell("scans");
      worker.postMessage({ site: this.site, pdf: data.toJs() });
      return new Promise((resolve, reject) => {
        worker.onerror = () => reject(new Error("unfetched"));
        worker.onmessage = ({ data: { isStarted, found, failure } }) => {
          if (isStarted) setTimeout(reject, seconds * 1000, new Error("too slow"));
          else if (found) resolve(found);
          else reject(new Error(failure));
        };
      }).finally(() => worker.terminate());
    });
  }

  download(url, headers, silence) {
    return (this.latestDownload = new Download(url, headers.toJs(), silence));
  }
}

async function pictureOf(bytes, mostPixels) {
  const picture = await createImageBitmap(new Blob([bytes]));
  if (picture.width * picture.height > mostPixels) throw new Error("too large");
  return picture;
}
