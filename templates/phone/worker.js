// Keeps a site's pages on the phone. The network comes first, so that a force which has been
// published again is picked up, but a weak signal is not waited for.
const PATIENCE_MS = 2000;
const SITE = registration.scope;
const OUR_MARK = '<meta name="generator" content="Muster">';
const NOT_HERE = `<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>No signal</title>
<body style="font: 1.1rem/1.4 system-ui; margin: 2rem; color-scheme: light dark">
<h1>No signal</h1><p>This force has not been saved on this phone. Try again where there is a signal.
<p><a href="index.html">All forces</a>`;

const pages = () => caches.open(`muster ${SITE}`);
const asPage = (text, status = 200) =>
  new Response(text, { status, headers: { "Content-Type": "text/html; charset=utf-8" } });

// Some hosts drop `.html` from an address. Null for what is not one of the site's own pages.
function keyOf(address) {
  const { origin, pathname } = new URL(address, SITE);
  const name = (origin + pathname).slice(SITE.length).replace(/\.html$/, "") || "index";
  return (origin + pathname).startsWith(SITE) && /^[\w-]+$/.test(name) ? `${SITE}${name}.html` : null;
}

const keptText = async (key) => (await (await pages()).match(key))?.text();

// A page that is open may have been given the old copy, if the signal was weak.
async function keepPage(key, text) {
  const old = await keptText(key);
  if (text === old) return;
  await (await pages()).put(key, asPage(text));
  for (const client of old ? await clients.matchAll() : []) {
    if (keyOf(client.url) === key) client.postMessage("changed");
  }
}

async function fetchAndKeep(address, options = {}) {
  const [key, response] = [keyOf(address), await fetch(address, { cache: "no-cache", ...options })];
  const text = response.ok ? await response.clone().text() : "";
  // A full phone must not lose the page that it has just been sent.
  if (text.includes(OUR_MARK)) await keepPage(key, text).catch(() => {});
  else if (response.status === 404) await (await pages()).delete(key);
  else if (response.type !== "opaqueredirect" && (await keptText(key))) {
    throw new Error("The host is down, or something else has answered for it.");
  }
  return response;
}

async function answer(fetched, key) {
  const kept = await (await pages()).match(key);
  if (!kept) return fetched.catch(() => asPage(NOT_HERE, 503));
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fetched.catch(() => kept), patience]);
}

// One whose stamp is that of the copy kept is not fetched again.
async function keepAll(files) {
  let areKept = true;
  for (const { name, stamp } of files.filter(({ name }) => keyOf(name))) {
    const isCurrent = stamp && (await keptText(keyOf(name)))?.includes(`data-stamp="${stamp}"`);
    if (!isCurrent) await fetchAndKeep(new URL(name, SITE).href).catch(() => {});
    areKept &&= Boolean(await keptText(keyOf(name)));
  }
  return areKept;
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) =>
  event.waitUntil(keepAll(event.data).then((areKept) => event.ports[0].postMessage(areKept))),
);
addEventListener("fetch", (event) => {
  const { url, method, redirect } = event.request;
  if (method !== "GET" || !keyOf(url)) return;
  const fetched = fetchAndKeep(url, { redirect });
  event.waitUntil(fetched.catch(() => {}));
  event.respondWith(answer(fetched, keyOf(url)));
});
