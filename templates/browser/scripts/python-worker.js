// Runs Python, and has it answer the page's requests one at a time. python.js is its other end.
import { Bridge } from "./bridge.js";
import { databaseOf } from "./database.js";
import { Clash, Disk } from "./disk.js";
import { startPython } from "./packs.js";

const STREAMED = "application/x-ndjson";
const WASM = "application/wasm";
const NO_ROOM = "Nothing was saved, because this browser's storage is full. Free some space on this device, or remove a game.";
const NO_STORAGE = "Nothing was saved, because this browser has refused its storage. Reload, or allow this site to keep data.";

let python, application, bridge, disk;
let isTold = false; // of a failure to store
let stop = () => {};

class NotStored extends Error {}

// Pyodide fetches its own files, and only logs that one has failed.
function watchDownloads(site) {
  const [plainFetch, isOfTheStart] = [fetch, (url) => String(url) in site.startSizes];
  const whole = Object.values(site.startSizes).reduce((sum, size) => sum + size);
  let arrived = 0;
  globalThis.fetch = async (url, options) => {
    if (!isOfTheStart(url)) return plainFetch(url, options);
    const fail = (cause) => postMessage({ failure: `${String(url).split("/").pop()} could not be fetched (${cause}).` });
    const response = await plainFetch(url, options).catch((error) => (fail(error.message), Promise.reject(error)));
    if (!response.ok) fail(`HTTP status ${response.status}`);
    const write = ({ length }) => postMessage({ progress: (arrived += length) / whole });
    response.clone().body.pipeTo(new WritableStream({ write })).catch((error) => fail(error.message));
    // Some hosts do not know this type, and a browser compiles nothing without it.
    const isMistyped = String(url).endsWith(".wasm") && response.headers.get("Content-Type") !== WASM;
    return isMistyped ? new Response(response.body, { headers: { "Content-Type": WASM } }) : response;
  };
}

async function start(site) {
  watchDownloads(site);
  python = await startPython(site, ["start"]);
  bridge = new Bridge(site, python.FS, (part) => postMessage({ part }));
  disk = new Disk(python.FS, databaseOf(site.root));
  python.runPython("import gc; gc.disable()"); // importing makes no garbage
  application = python.pyimport("builder.browser.application").Application(bridge, site.root, site.static);
  postMessage({ isReady: true });
}

// What only shows a page is sent even if its notes cannot be stored, so a full browser can be backed up.
async function store({ method }) {
  try {
    await disk.store();
  } catch (error) {
    if (error instanceof Clash) throw error;
    const reason = error.name === "QuotaExceededError" ? NO_ROOM : NO_STORAGE;
    if (method !== "GET" || !isTold) postMessage({ notStored: reason });
    isTold = true;
    if (method !== "GET") throw new NotStored(reason);
  }
}

async function attempt(request, refusal) {
  const fields = python.toPy(request.fields);
  const answer = application.answer(request.method, request.route, fields, refusal);
  const [status, headers, chunks] = [answer.status, JSON.parse(answer.headers), answer.body];
  try {
    const isStreamed = new Headers(headers).get("Content-Type") === STREAMED;
    const stopped = new Promise((resolve) => (stop = () => resolve(true)));
    const whole = [];
    if (isStreamed) postMessage({ status, headers });
    for (const chunk of chunks) {
      const bytes = chunk.toJs();
      chunk.destroy();
      if (!isStreamed) whole.push(bytes);
      else {
        await store(request);
        postMessage({ chunk: bytes });
        if (await Promise.race([stopped, bridge.latestDownload?.news()])) break;
      }
    }
    if (!refusal) await store(request);
    postMessage(isStreamed ? { isDone: true } : { status, headers, whole, isDone: true });
  } finally {
    for (const each of [chunks, answer, fields]) each.destroy();
  }
}

async function respond(request) {
  bridge.beginRequest();
  await disk.takeIn();
  for (let { refusal } = request; ; await disk.undo()) {
    try {
      return await attempt(request, refusal);
    } catch (error) {
      if (error.type === "NotYet") await bridge.waiting;
      else if (error instanceof NotStored) refusal = error.message;
      else if (!(error instanceof Clash)) throw error;
    }
  }
}

onmessage = ({ data: { site, request } }) => {
  const work = site ? start(site) : request ? respond(request) : stop();
  work?.catch?.((error) => {
    console.error(error);
    postMessage({ failure: String(error.message ?? error).trim().split("\n").pop() });
  });
};
