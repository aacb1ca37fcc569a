// An event's page: takes entries, saves the terms, and keeps what is being typed in them.
import { onFiles, whyNothingWasAdded } from "./drops.js";
import { host } from "./host.js";
import { handsOff, morph, paragraph } from "./morph.js";
import { offerPrinting } from "./night-printing.js";
import { parse, post, problemIn, request } from "./requests.js";

const $ = (id) => document.getElementById(id);
const { url } = $("event").dataset;
const terms = () => [...document.querySelectorAll("[data-was]")];
const draftKey = ({ id }) => `typed ${url} ${id}`;
const draftOf = (field) => JSON.parse(sessionStorage.getItem(draftKey(field)));
const otherWindows = new BroadcastChannel("muster");
let working = Promise.resolve();

// One at a time, so that an older page never replaces a newer.
const inTurn = (work) => (working = working.then(work).catch(console.warn));

async function show(response) {
  const page = parse(response.text);
  const fresh = page.getElementById("event");
  const said = fresh ? [...page.getElementById("said").children] : [paragraph(problemIn(page), "notice")];
  await handsOff();
  if (fresh) morph($("event"), fresh), (document.title = page.title);
  showDrafts();
  return said;
}

function showDrafts() {
  for (const field of terms()) {
    const text = draftOf(field)?.text ?? field.dataset.was;
    if (field.value !== text) field.value = text;
  }
  if (terms().some(draftOf)) $("terms-said").textContent ||= "Not saved yet.";
}

// A draft holds what its field had when it was begun, by which a change made meanwhile is seen.
document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-was]")) return;
  const was = draftOf(target)?.was ?? target.dataset.was;
  sessionStorage.setItem(draftKey(target), JSON.stringify({ was, text: target.value }));
  $("terms-said").textContent = "Not saved yet.";
});

async function saveTerms() {
  const drafts = terms().filter(draftOf).map((field) => [field, draftOf(field)]);
  const pairs = drafts.flatMap(([{ name }, { was, text }]) => [[name, text], [`was-${name}`, was]]);
  $("terms-said").textContent = "Saving…";
  const response = await post(url, pairs).catch(() => null);
  if (!response) return ($("terms-said").textContent = "Not saved, because Muster is not answering.");
  for (const [field, { text }] of response.ok ? drafts : []) {
    if (draftOf(field).text === text) sessionStorage.removeItem(draftKey(field));
  }
  const said = await show(response);
  // The organiser has now been told what each holds, so the next save may replace it.
  for (const field of terms().filter(draftOf)) {
    sessionStorage.setItem(draftKey(field), JSON.stringify({ ...draftOf(field), was: field.dataset.was }));
  }
  $("terms-said").replaceChildren(...(response.ok ? ["Saved."] : said));
  otherWindows.postMessage("");
}

function enter(files, then = () => {}) {
  if (!files.length) return;
  $("said").replaceChildren(paragraph(`Checking ${files.length === 1 ? files[0].name : `${files.length} files`}…`));
  inTurn(async () => {
    const response = await post($("drop").action, files.map((file) => ["file", file])).catch(() => null);
    $("said").replaceChildren(...(response ? await show(response) : [paragraph(await whyNothingWasAdded(), "notice")]));
    if (response?.ok) then();
    otherWindows.postMessage("");
  });
}

function enterPasted() {
  const name = $("pasted-player").value.trim().replace(/[\\/]/g, " ") || "Unnamed player";
  $("paste").close();
  enter([new File([$("pasted-text").value], `${name}.txt`)], () => $("pasted").reset());
}

// Before the app's own listener, which would send a form as it stands.
document.addEventListener("submit", (event) => {
  const act = { terms: () => inTurn(saveTerms), pasted: enterPasted }[event.target.id];
  if (act) event.preventDefault(), act();
});
document.addEventListener("click", ({ target }) => target.id === "open-paste" && $("paste").showModal());
addEventListener("paste", ({ target, clipboardData }) => {
  const text = target.matches?.("input, textarea") ? "" : clipboardData.getData("text");
  if (clipboardData.files.length) enter([...clipboardData.files]);
  else if (text.trim()) ($("pasted-text").value = text), $("paste").showModal(), $("pasted-player").focus();
});

const refresh = () => document.hidden || inTurn(async () => show(await request(host.here())));
otherWindows.postMessage(""); // this page may follow a removal
otherWindows.onmessage = refresh;
document.addEventListener("visibilitychange", refresh);
onFiles(enter);
offerPrinting(url);
showDrafts();
