// Python, as something to fetch from. It starts with the first request, and stays while the page does.
import { giveUpTransactions } from "./database.js";
import { addressOf, recall, remember, routeOf, site } from "./site.js";

// It tells of progress, ready, part (one that is being fetched), answered, not-stored and failure.
const news = new EventTarget();
export const listen = (type, act) => news.addEventListener(type, ({ detail }) => act(detail));
const tell = (type, detail) => news.dispatchEvent(new CustomEvent(type, { detail }));

const MOST_TRIES = 3;
let started = null;
let turn = Promise.resolve();
let waiting = 0;
let listener = () => {};
let end = () => {};

export const isBusy = () => waiting > 0;

// A browser may freeze a page to come back to. WebKit lets one that is frozen within a transaction
// hold up every other for good.
export function endWithThePage() {
  addEventListener("pagehide", () => (end("The page was left."), giveUpTransactions()));
}

function start() {
  return (started ??= new Promise((resolve, reject) => {
    const worker = new Worker(new URL("python-worker.js", import.meta.url), { type: "module" });
    // All that it had saved is in the database, so the next request can start another.
    end = (reason) => {
      worker.terminate();
      started = null;
      for (const told of [reject, (error) => listener({ error })]) told(new Error(reason));
    };
    const fail = (reason) => (end(reason), tell("failure", reason));
    worker.onerror = (event) => (event.preventDefault(), fail(event.message ?? "Its scripts could not be fetched."));
    worker.onmessage = ({ data }) => {
      if (data.failure) fail(data.failure);
      else if (data.progress) tell("progress", data.progress);
      else if (data.part) tell("part", data.part);
      else if (data.notStored) tell("not-stored", data.notStored);
      else if (data.isReady) resolve(worker), tell("ready");
      else listener(data);
    };
    worker.postMessage({ site });
  }));
}

// Not as a body, since WebKit cannot encode a form that has files. Files past the bound are not read.
async function fieldsOf(form = []) {
  const isTooBig = [...form].reduce((sum, [, value]) => sum + (value.size ?? 0), 0) > site.uploadBytes;
  const read = async ([name, value]) => (value.name === undefined ? [name, value] : [name, value.name, await value.bytes()]);
  return isTooBig ? { fields: [], refusal: site.tooBig } : { fields: await Promise.all([...form].map(read)), refusal: "" };
}

// `respond` gets the Response as soon as it begins. The promise is for its end.
async function exchange(route, { method = "GET", body, signal }, respond) {
  const worker = await start();
  const request = { method, route: route.split("#")[0], ...(await fieldsOf(body)) };
  signal?.throwIfAborted();
  const stop = () => worker.postMessage({});
  signal?.addEventListener("abort", stop);
  let stream = null;
  await new Promise((resolve, reject) => {
    listener = ({ status, headers, whole, chunk, isDone, error }) => {
      if (error) return stream?.error(error), reject(error);
      if (status && !stream) {
        const content = whole ? new Blob(whole) : new ReadableStream({ start: (made) => (stream = made) });
        respond(new Response(content, { status, headers }));
      }
      if (chunk) stream.enqueue(chunk);
      if (isDone) stream?.close(), resolve();
    };
    worker.postMessage({ request });
  }).finally(() => {
    listener = () => {};
    signal?.removeEventListener("abort", stop);
  });
}

// It follows no redirect.
export function ask(route, options = {}) {
  waiting += 1;
  return new Promise((resolve, reject) => {
    options.signal?.addEventListener("abort", () => reject(options.signal.reason));
    turn = turn
      .then(() => exchange(route, options, resolve))
      .catch(reject)
      .then(() => {
        waiting -= 1;
        tell("answered", { route, method: options.method ?? "GET" });
      });
  });
}

export const redirectIn = (response) => response.headers.has("Location") && routeOf(response.headers.get("Location"));

export async function fetchFromPython(address, options) {
  let [route, redirected] = [routeOf(address) || "/", false];
  let response = await ask(route, options);
  for (let next; (next = redirectIn(response)); redirected = true) response = await ask((route = next));
  return Object.defineProperties(response, { redirected: { value: redirected }, url: { value: addressOf(route) } });
}

// For a page that is closing, or has no Python. Each does no harm if it is sent twice.
export function sendLater(route, method = "GET", form = []) {
  const fields = [...form];
  remember("unsent", { ...recall("unsent"), [JSON.stringify({ route, method, fields })]: 0 });
}

// Tries are counted beforehand, so that one which stops Python cannot do so at every start.
export async function sendUnsent() {
  const note = (request, tries) => remember("unsent", { ...recall("unsent"), [request]: tries });
  for (const [request, tries] of Object.entries(recall("unsent") ?? {})) {
    const { route, method, fields } = JSON.parse(request);
    await start();
    note(request, tries + 1 < MOST_TRIES ? tries + 1 : undefined);
    const { status } = await ask(route, { method, body: fields });
    note(request, status < 500 ? undefined : tries);
  }
}
