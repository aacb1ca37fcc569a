// Keeps the home page current, and keeps what is being typed on it.
import { offerGames, search } from "./games.js";
import { host } from "./host.js";
import { handsOff, morph } from "./morph.js";
import { sayOffline, sayTrouble, showRefusals } from "./notices.js";
import * as outbox from "./outbox.js";
import { NoAnswer, parse, request } from "./requests.js";
import { takeFiles } from "./uploads.js";

const RETRY = 2000;
const NAMES = "input[name=name], input[name=title], input[name=limit]";
let working = Promise.resolve();

// Changes that were made just before leaving a list's page are saved from here.
function refresh() {
  return (working = working.then(async () => {
    try {
      while (outbox.waiting().length) await outbox.sendNext();
      const fresh = parse((await request(host.here())).text).getElementById("home");
      await handsOff();
      if (fresh) morph(document.getElementById("home"), fresh);
      showTyped();
      search();
      sayTrouble("");
    } catch (error) {
      if (!(error instanceof NoAnswer)) throw error;
      sayOffline();
      setTimeout(refresh, RETRY);
    }
    showRefusals(refresh);
  }));
}

function showTyped() {
  for (const field of document.querySelectorAll(NAMES)) {
    const text = sessionStorage.getItem(`typed ${field.id}`);
    if (field.value !== (text ?? field.defaultValue)) field.value = text ?? field.defaultValue;
    if (text) field.closest("details")?.setAttribute("open", "");
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.matches(NAMES)) sessionStorage.setItem(`typed ${target.id}`, target.value);
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) return event.preventDefault();
  if (event.submitter?.matches("[data-update]")) return;
  for (const field of event.target.querySelectorAll(NAMES)) {
    sessionStorage.removeItem(`typed ${field.id}`);
  }
});

const otherWindows = new BroadcastChannel("muster");
otherWindows.postMessage(""); // this page may follow a renaming or a deletion
otherWindows.onmessage = () => document.hidden || refresh();
document.addEventListener("visibilitychange", () => document.hidden || refresh());
takeFiles(refresh);
offerGames(refresh);
showTyped();
showRefusals(refresh);
if (outbox.waiting().length) refresh();
