// The changes that this window has made and Muster has not yet saved, for any list.
//
// A change is stored before it is sent, so it outlasts a reload, Back, or a stopped server. It
// leaves only once it is saved, or replaced by later typing, or discarded by the player. Each has an
// id by which the server knows one that it has had already, so sending it twice does no harm.
//
// A change is {url, control, fields, isTyped, title}. `control` names the thing that it sets, and
// `fields` are those of its request. It gains `wasSent`, and then `reason` and `code` if refused.
import { host } from "./host.js";
import { handsOff } from "./morph.js";
import { formOf, parse, post, problemIn } from "./requests.js";

const KEY = "outbox";
let changes = JSON.parse(sessionStorage.getItem(KEY)) ?? [];

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
export const waiting = () => changes.filter((change) => !change.reason);
export const refused = () => changes.filter((change) => change.reason);
export const latestFor = (control) => changes.findLast((change) => change.control === control);

function store() {
  sessionStorage.setItem(KEY, JSON.stringify(changes));
}

export function add(change) {
  // Its control still shows what it held before the earlier change, which may yet be refused.
  const earlier = latestFor(change.control);
  if (change.fields.edit === "remove" && earlier && !earlier.reason) return;
  if (earlier?.isTyped) change.fields.was = earlier.fields.was;
  const isOutdated = (other) =>
    other.control === change.control && (other.reason || (other.isTyped && !other.wasSent));
  change.fields.id = newId();
  changes = [...changes.filter((other) => !isOutdated(other)), change];
  store();
}

export function discard(change) {
  changes = changes.filter((other) => other !== change);
  store();
}

// The player has seen the reason, and wants the change made over whatever is there now.
export function insist(change) {
  discard(change);
  const fields = { ...change.fields, was: change.found ?? change.fields.was };
  add({ ...change, fields, wasSent: false, reason: "" });
}

export function reconsider(isWorthIt) {
  for (const change of refused().filter(isWorthIt)) change.reason = "";
  store();
}

// Sends the first that is waiting. Throws if Muster does not answer, and the change goes on waiting.
// `now` gives the fields that are known only when it is first sent, and `show` gets the answer.
export async function sendNext(now = () => ({}), show = () => {}) {
  const [change] = waiting();
  const { version = "", ...more } = now(change);
  change.fields.version ??= version;
  change.wasSent = true;
  store();
  const response = await post(change.url, Object.entries({ ...change.fields, ...more }));
  const page = parse(response.text);
  await handsOff();
  const holding = page.getElementById("workbench")?.dataset.holding;
  if (response.ok) saved(change, holding);
  else refuse(change, page, holding, response.status);
  show(page, change, holding);
}

function saved(change, holding) {
  for (const later of changes) {
    if (later.control === change.control && holding !== undefined) later.fields.was = holding;
  }
  discard(change);
}

function refuse(change, page, holding, status) {
  if (change.isTyped && latestFor(change.control) !== change) return discard(change);
  const refusal = page.getElementById("refusal");
  change.code = refusal?.dataset.code ?? ([404, 422].includes(status) ? "no-list" : "");
  change.reason = refusal?.textContent.trim() || problemIn(page);
  change.found = holding;
  store();
}

// A file cannot be stored with the rest, so it does not outlast its page.
for (const change of changes.filter(({ fields }) => fields.edit === "photo")) {
  Object.assign(change, { reason: change.reason || "Choose the photo again.", code: "bad-value" });
}

// In case this window is being closed. If it is not, they are sent again in the usual way.
addEventListener("pagehide", () => {
  const isLatestText = (change) => change.isTyped && latestFor(change.control) === change;
  for (const { url, fields } of waiting().filter(isLatestText)) {
    host.sendOnLeaving(url, formOf(Object.entries({ version: "", ...fields })));
  }
});

// The browser may bring a page back as it was left, with totals and an outbox that are out of date.
addEventListener("pageshow", (event) => event.persisted && host.reload());
