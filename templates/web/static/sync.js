// Sends each change to the server, which holds the rules, and shows the page that comes back.
import * as controls from "./controls.js";
import { host } from "./host.js";
import { handsOff, morph } from "./morph.js";
import { sayOffline, sayTrouble, showRefusals, toast } from "./notices.js";
import * as outbox from "./outbox.js";
import * as picker from "./picker.js";
import { NoAnswer, parse, problemIn, request } from "./requests.js";

const PAUSE = 400; // milliseconds without a key, after which typing is saved
const POLL = 2000;
const $ = (id) => document.getElementById(id);
const page = () => $("workbench").dataset;
export const shown = () => (page().at || page().unit ? `${page().at}@${page().unit}` : "");
const isHere = (change) => change.fields.list === page().list;
const otherWindows = new BroadcastChannel("muster");

let wanted = null; // what to ask for once every change is saved: {show, then}
let working = null;
let pause = null;
let extras = null;
let whenOfferIsStale = null;

export function ask(path, query = {}, options = {}) {
  const parameters = new URLSearchParams({ list: page().list, ...query });
  return request(`${page().url}${path}?${parameters}`, options);
}

// One request at a time, so that each change is made to the list that the last one left.
export function work() {
  clearTimeout(pause);
  pause = null;
  document.body.ariaBusy = true;
  extras?.abort();
  return (working ??= Promise.resolve().then(catchUp));
}

async function catchUp() {
  try {
    while (!pause && (outbox.waiting().length || wanted)) {
      await (outbox.waiting().length ? outbox.sendNext(whenSent, showAnswer) : showWanted());
    }
    if (!pause) showExtras().catch(() => {}); // they stay as they are until the next change
  } catch (error) {
    if (!(error instanceof NoAnswer)) throw error;
    sayOffline();
    // What is typed next is meant for the unit that was asked for, so it must not go to this one.
    $("details").inert = (wanted?.show ?? shown()) !== shown();
  } finally {
    working = null;
    document.body.ariaBusy = Boolean(pause);
    showUnsaved();
  }
}

function whenSent(change) {
  if (!isHere(change)) return {};
  // Undo, Redo and Remove are for what the page shows once this window's own changes are in.
  const { edit, unit } = change.fields;
  const button = $(edit)?.dataset;
  if (button?.stepLabel) change.takes ??= $(edit).title;
  if (edit === "remove" && button?.unit === unit && !change.wasSent) change.fields.was = button.held;
  return { version: page().version, show: shown() };
}

function showAnswer(answer, change, holding) {
  otherWindows.postMessage(change.fields.list);
  if (!isHere(change)) return;
  if (!change.reason) controls.noteSaved(change, holding ?? "");
  answer.getElementById("refusal")?.remove();
  show(answer);
  if (change.takes && !change.reason) toast(change.takes);
  if (change.isOffer && change.code === "changed") {
    outbox.discard(change);
    whenOfferIsStale();
  }
}

async function showWanted() {
  const asked = wanted;
  const answer = parse((await ask("", { part: 1, show: asked.show ?? shown() })).text);
  await handsOff();
  if (wanted !== asked) return;
  wanted = null;
  if (show(answer)) asked.then?.();
}

// Returns whether it was shown.
function show(answer) {
  const fresh = answer.getElementById("workbench");
  sayTrouble(fresh ? "" : problemIn(answer));
  if (!fresh) return false;
  // Typing that began before this answer came goes on, in the unit that it began in.
  if (controls.isTyping() && fresh.dataset.unit !== page().unit) {
    wanted = {};
    return false;
  }
  const [focused, before] = [document.activeElement, shown()];
  morph($("workbench"), fresh);
  if (!focused.isConnected) ($(focused.id) || $("details")).focus({ preventScroll: true });
  if (shown() !== before && matchMedia("(min-width: 60rem)").matches) {
    document.querySelector(".tree [aria-current]")?.scrollIntoView({ block: "nearest" });
  }
  outbox.reconsider(hasItsPlaceAgain);
  keepPlace();
  showUnsaved();
  return true;
}

// Text that was refused for want of its list, or of its unit, is saved once that is back.
function hasItsPlaceAgain(change) {
  const hasUnit = [...document.querySelectorAll(".tree a")].some(
    (link) => link.dataset.unit === change.fields.unit,
  );
  const isBack = change.code === "no-list" || (change.code === "unit-gone" && hasUnit);
  return change.isTyped && isHere(change) && isBack;
}

// The address follows the list's name and its unit, so that a reload comes back to both.
function keepPlace() {
  const { url, at, unit, list, title } = page();
  host.stayAt(`${url}?${new URLSearchParams({ at, unit, list })}`, `${title} · Muster`);
}

export function showUnsaved() {
  controls.fillControls();
  showRefusals(work, ({ control, code }) => code === "bad-value" && controls.isBeingTyped(control));
}

// The slow parts wait until the edits have been answered: trying every option, and every card.
async function showExtras() {
  const { signal } = (extras = new AbortController());
  if ($("print").open) {
    const response = await ask("/rehearsal", {}, { signal });
    if (response.ok) $("rehearsal").innerHTML = response.text;
  }
  if (picker.isOpen()) {
    await picker.fill((await ask("/picker", { show: shown() }, { signal })).text, signal);
    return; // the rest is behind it, and is asked for when it closes
  }
  if ("filledLater" in $("cards").dataset) await fillLater("cards", "/card", signal);
  if ("filledLater" in $("odds").dataset) await fillLater("odds", "/odds", signal);
  if ($("update")) await fillLater("update", "/update", signal);
  if (!document.querySelector("[data-awaited]")) return;
  const response = await ask("/previews", { show: shown() }, { signal });
  const found = parse(response.text).getElementById("previews");
  await handsOff();
  if (signal.aborted || found?.dataset.version !== page().version) return;
  for (const fresh of [...found.children]) if ($(fresh.id)) morph($(fresh.id), fresh);
}

async function fillLater(id, path, signal) {
  const response = await ask(path, { show: shown() }, { signal });
  await handsOff();
  if (response.ok && !signal.aborted && $(id)) $(id).innerHTML = response.text;
}

export function make(change) {
  outbox.add(change);
  work();
}

export function makeAfterAPause(change) {
  outbox.add(change);
  document.body.ariaBusy = true;
  clearTimeout(pause);
  pause = setTimeout(work, PAUSE);
}

export const endPause = () => pause && work();

export function goTo(show, then) {
  wanted = { show, then };
  work();
}

function refresh() {
  wanted ??= {};
  if (!pause) work();
}

// The list may be changed in another window, another browser or a text editor.
async function lookForChanges() {
  if (working || pause) return;
  if (outbox.waiting().length) return work();
  if (document.hidden) return;
  const stamp = await ask("/stamp").then(({ text }) => text, sayOffline);
  if (stamp && (stamp !== page().stamp || $("trouble").textContent)) refresh();
}

export function start(onStaleOffer) {
  whenOfferIsStale = onStaleOffer;
  setInterval(lookForChanges, POLL);
  otherWindows.onmessage = lookForChanges;
  addEventListener("focus", lookForChanges);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  outbox.reconsider(hasItsPlaceAgain);
  keepPlace();
  showUnsaved();
  work();
}
