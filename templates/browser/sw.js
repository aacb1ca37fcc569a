// Keeps the app for use with no signal. `make app` writes APP above this.
//
// The address of every file has a digest of its contents, and the page that names them is in this
// worker. So a tab only ever has one version's files, even while a newer worker answers it.
const ROOT = registration.scope;
const FILES = new Map(Object.entries(APP.files).map(([path, facts]) => [new URL(path, ROOT).href, facts]));
const kept = () => caches.open(`muster app ${ROOT}`);

// Its digest is checked, since some hosts answer for a missing file with their front page.
async function fetchAndKeep(url) {
  const options = { integrity: FILES.get(url).integrity };
  const response = await fetch(url, { ...options, cache: "force-cache" }).catch(() => fetch(url, { ...options, cache: "reload" }));
  await (await kept()).put(url, response);
}

async function keep(isWanted) {
  for (const [url, facts] of FILES) {
    if (isWanted(facts) && !(await (await kept()).match(url))) await fetchAndKeep(url);
  }
}

// A file that is wanted now is passed on as it comes, so that its progress can be shown.
async function answer(event, url) {
  const found = await (await kept()).match(url).catch(() => null);
  if (found) return found;
  const response = await fetch(event.request);
  if (FILES.has(url)) event.waitUntil(response.clone().blob().then(() => fetchAndKeep(url)).catch(() => {}));
  return response;
}

// Another tab may be of an older version, and still need its files.
async function forgetOlder(version) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const ours = tabs.filter(({ url, frameType }) => url.startsWith(ROOT) && frameType !== "nested");
  if (version !== APP.version || ours.length > 1 || registration.installing) return;
  for (const request of await (await kept()).keys()) {
    if (!FILES.has(request.url)) await (await kept()).delete(request);
  }
}

// An update takes over only once it can do with no signal all that the old version could.
addEventListener("install", (event) => {
  event.waitUntil(keep(({ isForStart }) => isForStart || registration.active).then(() => skipWaiting()));
});
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("message", (event) => {
  if (event.data === "version") event.ports[0].postMessage(APP.version);
  else event.waitUntil(forgetOlder(event.data.keepAllFor).then(() => keep(() => true)).catch(() => {}));
});

addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/)[0];
  if (!url.startsWith(ROOT) || event.request.method !== "GET") return;
  const path = url.slice(ROOT.length) || "index.html";
  if (Object.hasOwn(APP.pages, path)) {
    const { text, type } = APP.pages[path];
    event.respondWith(new Response(text, { headers: { "Content-Type": `${type}; charset=utf-8` } }));
  } else if (path.startsWith(APP.folder)) event.respondWith(answer(event, url));
});
