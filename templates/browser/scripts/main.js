// Starts the app: a force to play, which needs no Python, or else the builder.
import { scan } from "./camera.js";
import { drawAhead, forceWith, forcesHere } from "./forces.js";
import { markPages } from "./frame.js";
import { cardIn } from "./links.js";
import { tellOfPython } from "./notices.js";
import { keepOffline } from "./offline.js";
import { actions, arrive } from "./pages.js";
import { play } from "./play.js";
import { endWithThePage, isBusy, listen, sendUnsent } from "./python.js";
import { $, say, showFailure, showLists } from "./screen.js";
import { printSheet } from "./sheet.js";
import { addressOf, database, recall } from "./site.js";

const QUIET_MS = 8000; // after which forces are drawn ahead, and could hold an edit up

function drawAheadWhenQuiet() {
  let timer = null;
  let isDrawing = false;
  async function draw() {
    if (isDrawing) return;
    isDrawing = true;
    try {
      await sendUnsent();
      while (!isBusy() && (await drawAhead())) await new Promise((resolve) => setTimeout(resolve));
    } catch (error) {
      console.warn(error); // it is tried again after the next request
    } finally {
      isDrawing = false;
    }
  }
  listen("answered", ({ route, method }) => {
    if (method === "GET" && route.includes("/stamp?")) return; // a list's page asks every two seconds
    clearTimeout(timer);
    timer = setTimeout(draw, route.split("?")[0] === "/" ? 0 : QUIET_MS);
  });
  addEventListener("storage", () => timer && Object.keys(recall("unsent") ?? {}).length && draw());
}

// Some browsers put the question to the player, so it waits until there is something to lose.
async function protectStorage() {
  let isAsked = false;
  listen("answered", async ({ method }) => {
    if (isAsked || method !== "POST") return;
    isAsked = true;
    markPages("persistent", await (navigator.storage?.persist?.() ?? false));
  });
  markPages("persistent", await (navigator.storage?.persisted?.() ?? false));
}

function offerInstalling() {
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    markPages("installable", true);
    actions.install = () => (markPages("installable", false), event.prompt());
  });
}

// Only now, since a phone page has a policy of its own, and both would hold.
function setPolicy() {
  const content = `default-src 'self' data: blob:; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'`;
  document.head.append(Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content }));
}

async function startBuilder() {
  setPolicy();
  actions.scan = () => scan((code) => (history.pushState(null, "", addressOf(code)), arrive()));
  $("scan-sheet").onclick = actions.scan;
  $("print-sheet").onclick = printSheet;
  offerInstalling();
  protectStorage();
  drawAheadWhenQuiet();
  addEventListener("hashchange", arrive);
  addEventListener("pageshow", ({ persisted }) => persisted && !$("start").hidden && arrive());
  const { forces } = await forcesHere();
  showLists(forces);
  // Not sooner, or a first visit would fetch everything twice.
  const isReady = new Promise((resolve) => listen("ready", resolve));
  await Promise.race([isReady, arrive().then(() => ($("not-met").hidden ? isReady : null))]);
  keepOffline(() => say("newer"));
}

async function main() {
  try {
    await database();
    for (const storage of [localStorage, sessionStorage]) storage.getItem("");
  } catch (error) {
    const advice = "Allow this site to keep data, or open it outside a private window.";
    return showFailure(`This browser refuses Muster any storage, so no list could be saved (${error.name}).`, advice);
  }
  tellOfPython();
  endWithThePage();
  const link = cardIn(new URLSearchParams(location.search).get("play") ?? "")?.link;
  if (link && (await play(link))) return;
  if (link && forceWith(link, (await forcesHere()).forces)) {
    return showFailure("That force's page could not be drawn.", "Open its list from the home page, to see why.");
  }
  if (link) history.replaceState(null, "", addressOf(link));
  await startBuilder();
}

document.documentElement.dataset.started = "";
main().catch((error) => showFailure(error.message));
