// Puts a force's phone page in place of the whole document, as a published site would show it.
// Python is started only for what has not been stored, or has changed since.
import { describeForces, drawPage, forceWith, storedIndex, storedPage } from "./forces.js";
import { keepOffline } from "./offline.js";
import { endWithThePage, sendLater } from "./python.js";
import { routeOf, site } from "./site.js";

export const playAddress = (link, unit = "") => `${site.root}?play=${link}${unit && `#${unit}`}`;

// `key` is a force's link, or two for their odds. Null if there is no such force.
export async function currentPage(key) {
  const page = await storedPage(key);
  if (page?.isCurrent) return page.html;
  const forces = await describeForces();
  const names = key.split(site.patterns.against).map((link) => forceWith(link, forces)?.name);
  return names.every(Boolean) ? drawPage(key, names, `/p/${key}.html`) : null;
}

// Returns whether this browser has the force.
export async function play(link) {
  const html = (await storedPage(link))?.html ?? (await currentPage(link));
  if (!html) return false;
  sendLater(`/p/${link}.html`); // its ticks rest on its links from now on
  const keyOf = (name) => (name.startsWith(site.root) ? link : name.replace(/\.html$/, ""));
  const isKept = keepOffline();
  globalThis.musterSite = {
    here: playAddress(link),
    addressOf: (name) => playAddress(keyOf(name)),
    keep: () => isKept,
    async fetch(name) {
      const found = await (name === "index.html" ? storedIndex() : currentPage(keyOf(name)));
      return new Response(found, { status: found ? 200 : 404 });
    },
  };
  replaceDocument(html);
  endWithThePage(); // the old document's listeners have gone
  document.getElementById("keep")?.addEventListener("click", ({ target }) => {
    sendLater(routeOf(target.dataset.first), "POST");
  });
  return true;
}

// The browser has tried to scroll back to its place already, while there was nothing to scroll.
function replaceDocument(html) {
  const [{ state }, key] = [history, `scrolled ${location.href}`];
  document.open();
  document.write(html);
  history.replaceState(state, "");
  if (state) addEventListener("load", () => scrollTo(0, Number(sessionStorage.getItem(key))));
  addEventListener("pagehide", () => sessionStorage.setItem(`scrolled ${location.href}`, scrollY));
  document.close();
}
