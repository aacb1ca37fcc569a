// What stays in view at the foot of every page: changes that are not saved, and why.
import * as outbox from "./outbox.js";

const $ = (id) => document.getElementById(id);
const NO_USE_TO_RETRY = ["bad-value", "unreadable", "changed"];
let isOffline = false;
let drawn = "";

export function toast(text) {
  // A dialog covers everything outside it.
  (document.querySelector("dialog[open]") ?? $("notices")).prepend($("toast"));
  $("toast").textContent = text;
  clearTimeout(toast.timer);
  toast.timer = setTimeout(() => ($("toast").textContent = ""), 5000);
}

export function sayTrouble(text, offline = false) {
  isOffline = offline;
  document.body.classList.toggle("troubled", Boolean(text));
  if ($("trouble").textContent !== text) $("trouble").textContent = text;
}

export function sayOffline() {
  const labels = [...new Set(outbox.waiting().map((change) => change.fields.label))];
  const kept = `These are kept in this window, to be saved once it is back: ${labels.join(", ")}.`;
  const frozen = "Muster is not answering, so this page cannot change. Is it still running?";
  sayTrouble(`${frozen} ${labels.length ? kept : ""}`, true);
}

// `isBeingTyped` picks out a change whose reason is beside the field that the player is still in.
export function showRefusals(then, isBeingTyped = () => false) {
  const changes = outbox.refused().filter((change) => !isBeingTyped(change));
  const ids = changes.map((change) => change.fields.id).join();
  if (ids !== drawn) $("unsaved").replaceChildren(...changes.map((each) => noticeOf(each, then)));
  drawn = ids;
}

function noticeOf(change, then) {
  const { fields, code, isTyped } = change;
  const notice = $("unsaved-change").content.firstElementChild.cloneNode(true);
  const [link, retry, discard] = notice.querySelector(".actions").children;
  const isElsewhere = $("workbench")?.dataset.list !== fields.list;
  const where = isElsewhere ? `, in ${change.title}` : "";
  notice.querySelector("b").textContent = `Not saved: ${fields.label}${where}.`;
  notice.querySelector("span").textContent = change.reason;
  const needsQuoting = isTyped && !change.reason.includes(`“${fields.value}”`);
  notice.querySelector("blockquote").textContent = needsQuoting ? fields.value : "";

  const query = new URLSearchParams({ list: fields.list, at: "", unit: fields.unit });
  link.href = `${change.url}?${query}`;
  link.hidden = !isTyped || code !== "bad-value" || fields.edit === "layout";
  const isRemoval = fields.edit === "remove";
  const clashing = isRemoval ? ["Remove anyway", "Keep it"] : ["Use mine", "Keep theirs"];
  const others = ["Try again", isTyped ? "Discard" : "OK"];
  [retry.textContent, discard.textContent] = code === "clash" ? clashing : others;
  retry.hidden = NO_USE_TO_RETRY.includes(code);
  retry.onclick = () => (outbox.insist(change), then());
  discard.onclick = () => (outbox.discard(change), then());
  return notice;
}

// Closing the window is the one way to lose what is waiting.
addEventListener("beforeunload", (event) => {
  if (isOffline && outbox.waiting().length) event.preventDefault();
});

// So that the foot of the page can be scrolled clear of the notices.
new ResizeObserver(([{ contentRect }]) => {
  document.documentElement.style.setProperty("--notices", `${contentRect.height}px`);
}).observe($("notices"));
