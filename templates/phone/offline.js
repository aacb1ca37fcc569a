// Has the site's worker keep this page for a hall with no signal, and the forces that it may meet.
const FORCES_KEPT = 60;

// Pages are files of a published site, unless the app has this one open and supplies them.
const site = globalThis.musterSite ?? {
  here: location.pathname,
  addressOf: (name) => name,
  fetch: (name) => fetch(name, { cache: "no-cache" }),
  keep: keepOffline,
};

// Null for one that cannot be had, or that is not Muster's, as a hotel's login page is not.
async function fetchPage(name) {
  try {
    const response = await site.fetch(name);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return response.ok && page.querySelector('meta[name="generator"][content="Muster"]') ? page : null;
  } catch {
    return null;
  }
}

function filesOf({ dataset: { links, odds, stamp } }) {
  const pages = links.split(" ").map((link) => ({ name: `${link}.html`, stamp }));
  return [...pages, ...odds.split(" ").filter(Boolean).map((name) => ({ name }))];
}

// Resolves to whether they are now kept. A browser allows a worker only over https.
async function keepOffline(files) {
  try {
    await navigator.serviceWorker.register(document.documentElement.dataset.worker);
    const { active } = await navigator.serviceWorker.ready;
    const { port1, port2 } = new MessageChannel();
    active.postMessage(files, [port2]);
    return await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  } catch {
    return false;
  }
}

function keepForces(index, isWanted = () => true) {
  const published = [...index.querySelectorAll('.force:not([data-stamp=""])')].filter(isWanted);
  return site.keep([{ name: "index.html" }, ...published.slice(0, FORCES_KEPT).flatMap(filesOf)]);
}

if (!document.body.dataset.list) keepForces(document);
