// Takes the player from page to page, as a browser would if Python were a server.
import { forcesHere, storedPage } from "./forces.js";
import { pageWindow, showPage } from "./frame.js";
import { cardIn, codeIn } from "./links.js";
import { playAddress } from "./play.js";
import { ask, fetchFromPython, redirectIn, sendLater, sendUnsent } from "./python.js";
import { $, showOwn } from "./screen.js";
import { hideSheet, printSheet, showSheet } from "./sheet.js";
import { addressOf, routeOf, site } from "./site.js";
import { openCard, openCode, openForce } from "./visits.js";

const PHONE_PAGE = /^\/p\/([\w-]+)\.html$/;
const SHEET = /^\/(lists|events)\/[^/?]+\/sheet\.pdf/;

export const actions = {}; // for the pages' buttons that have `data-app`
let trips = 0;
let shownAt = "/";

async function travel(work) {
  const trip = ++trips;
  document.body.ariaBusy = $("pages").inert = true;
  try {
    await sendUnsent();
    await work(() => trip === trips);
  } catch (error) {
    console.warn(error); // python.js has told of it
  } finally {
    if (trip === trips) {
      document.body.ariaBusy = $("pages").inert = false;
      $("part").hidden = true;
      pageWindow()?.focus();
    }
  }
}

// To wherever the address bar says.
export async function arrive() {
  const fragment = location.hash.slice(1);
  const [code, card] = [codeIn(fragment), cardIn(fragment)];
  if (card) hideSheet();
  if (card) return (await openCard(card)) || showOwn("not-met");
  if (code) return openCode(code, (form) => go("/visit", { form, isByClick: false }));
  return go(fragment.startsWith("/") ? fragment : "/", { isByClick: false });
}

// Only a click adds to the browser's history.
function go(first, { form, isByClick = true } = {}) {
  return travel(async (isWanted) => {
    let route = first;
    let response = await ask(route, form && { method: "POST", body: form });
    const isAnswerToForm = form && !redirectIn(response);
    for (let next; (next = redirectIn(response)); response = await ask(route)) {
      route = next;
      if (PHONE_PAGE.test(route)) return isWanted() && openForce(PHONE_PAGE.exec(route)[1], !isByClick);
    }
    if (!isWanted()) return;
    if (!response.headers.get("Content-Type").startsWith("text/html") || route.startsWith("/p/")) {
      // Only a click saves a file, since anyone can write an address.
      return isByClick ? save(response) : location.replace(addressOf("/"));
    }
    if (!isAnswerToForm) {
      const isNew = isByClick && route.split("?")[0] !== shownAt.split("?")[0];
      history[isNew ? "pushState" : "replaceState"](null, "", addressOf(route));
    }
    shownAt = isAnswerToForm ? "" : route;
    await show(response, route, isByClick);
  });
}

async function show(response, route, isByClick) {
  if (SHEET.test(route) && response.ok) {
    showSheet(await response.text(), addressOf(route.slice(0, route.indexOf("/sheet.pdf"))));
    return isByClick && printSheet();
  }
  hideSheet();
  const window = await showPage(response, (window) => (window.musterHost = hostFor(window, route)));
  window?.addEventListener("click", followLink);
  window?.addEventListener("submit", sendForm);
  window?.document.getElementById(route.split("#")[1])?.scrollIntoView();
}

// In place of templates/web/static/host.js.
function hostFor(window, route) {
  return {
    fetch: fetchFromPython,
    here: () => addressOf(route),
    go: (address) => go(routeOf(address)),
    open: async (promisedAddress) => go(routeOf(await promisedAddress)),
    reload: arrive,
    sendOnLeaving: (address, form) => sendLater(routeOf(address), "POST", form),
    stayAt(address, title) {
      // An answer may reach a page that the player has just left.
      if (window.frameElement?.nextSibling || routeOf(location.href).split("?")[0] !== route.split("?")[0]) return;
      shownAt = route = routeOf(address);
      if (location.href !== address) history.replaceState(null, "", address);
      document.title = window.document.title = title;
    },
  };
}

async function followLink(event) {
  const control = event.target.closest("a[href], [data-app]");
  if (!control || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const [href, { app, play }] = [control.getAttribute("href"), control.dataset];
  if (app) return actions[app]();
  if (href.startsWith("#")) return control.ownerDocument.getElementById(href.slice(1))?.scrollIntoView();
  const force = play && (await forcesHere()).forces.find(({ name }) => name === play);
  if (force?.link && (await storedPage(force.link))?.isCurrent) location.assign(playAddress(force.link));
  else if (href.startsWith(site.root)) go(routeOf(href));
}

function sendForm(event) {
  const { target, submitter } = event;
  if (event.defaultPrevented || target.method !== "post") return;
  event.preventDefault();
  const address = submitter?.getAttribute("formaction") ?? target.getAttribute("action");
  go(routeOf(address), { form: new FormData(target, submitter) });
}

async function save(response) {
  const { saveFile } = await import(`${site.static}saving.js`);
  await saveFile(response);
}
