// What each click and key on a list's page does. sync.js saves the changes that they make.
import * as controls from "./controls.js";
import { host } from "./host.js";
import { handsOff, paragraph } from "./morph.js";
import { toast } from "./notices.js";
import * as outbox from "./outbox.js";
import * as picker from "./picker.js";
import { NoAnswer } from "./requests.js";
import { share } from "./share.js";
import { ask, endPause, goTo, make, makeAfterAPause, shown, showUnsaved, start, work } from "./sync.js";

const $ = (id) => document.getElementById(id);

function turnToDetails(question) {
  if (picker.isOpen()) return;
  $("details").focus({ preventScroll: true });
  $("details").scrollTop = 0;
  $("details").scrollIntoView({ block: "start" });
  const asked = [...document.querySelectorAll(".wanting")].find(
    (branch) => branch.querySelector("b").textContent === question,
  );
  if (asked) (asked.open = true), asked.scrollIntoView({ block: "start" });
}

async function offerWays(remark = "") {
  $("ways").textContent = "Searching…";
  $("fill").showModal();
  await work();
  const response = await ask("/fill").catch(() => null);
  if (!response?.ok) return void ($("ways").textContent = "Muster could not look for any.");
  $("ways").innerHTML = response.text;
  if (remark) $("ways").prepend(paragraph(remark, "notice"));
}

async function copy(style) {
  await work();
  try {
    const response = await ask(`/as/${style}`);
    if (!response.ok) throw new NoAnswer();
    await navigator.clipboard.writeText(response.text);
    toast(document.querySelector(".unfielded") ? "Copied, without what is not fielded." : "Copied.");
  } catch {
    toast("That could not be copied.");
  }
}

// A printout must have the change that was made a moment ago.
const openOnceSaved = (link) => host.open(work().then(() => ($(link.id) ?? link).href));

function stepCount(button) {
  const field = button.parentElement.querySelector("input");
  const count = (parseInt(field.value) || 0) + Number(button.dataset.step);
  const { least, most } = field.dataset;
  const isPast = Number(button.dataset.step) > 0 ? most && count > Number(most) : count < Number(least);
  if (isPast && !field.dataset.problem) return;
  field.value = Math.max(count, Number(least));
  make(controls.changeTypedIn(field));
  controls.stopTyping();
}

const travel = (way) => make(controls.changeOf({ edit: way, label: $(way).textContent }));
const actions = {
  undo: () => travel("undo"),
  redo: () => travel("redo"),
  "find-ways": () => offerWays(),
  "open-picker": () => (picker.open(), work()),
  "stop-looking": picker.stopLooking,
  "open-print"() {
    $("rehearsal").replaceChildren();
    $("print").showModal();
    work();
  },
};

document.addEventListener("click", (event) => {
  const control = event.target.closest("button, a");
  if (!control) return;
  const { dataset } = control;
  controls.stopTyping(); // some browsers leave the focus in its field
  if ("select" in dataset && !(event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    const { select, question } = dataset;
    goTo(select, () => turnToDetails(question));
  } else if (control.getAttribute("href")?.startsWith("#")) {
    event.preventDefault();
    $(control.hash.slice(1)).scrollIntoView();
  } else if (control.target === "_blank" && outbox.waiting().length) {
    event.preventDefault();
    openOnceSaved(control);
  } else if (dataset.edit) {
    $("fill").close();
    make(controls.changeFrom(control));
  } else if (dataset.step) stepCount(control);
  else if (dataset.look) picker.lookAt(control, (add) => ask("/card", { show: shown(), add }));
  else if (dataset.copy) copy(dataset.copy);
  else if ("share" in dataset) share(work().then(() => ask("/share")));
  else actions[control.id]?.();
});

document.addEventListener("input", ({ target }) => {
  if (target.matches(controls.TYPED)) makeAfterAPause(controls.changeTypedIn(target));
});

document.addEventListener("focusout", async ({ target }) => {
  if (!target.matches(controls.TYPED)) return;
  controls.stopTyping();
  endPause();
  await handsOff();
  showUnsaved();
});

document.addEventListener("change", ({ target }) => {
  if (target.matches(controls.TYPED) || !target.dataset.edit) return;
  make(controls.changeFrom(target));
  if (target.type === "file") target.value = "";
});

document.addEventListener("close", ({ target }) => target.id === "picker" && work(), true);

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) endPause();
  // While a field is being typed in, the browser's own undo works on its letters.
  if (!(event.ctrlKey || event.metaKey) || controls.isTyping()) return;
  const way = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  if (!way || !$(way)) return;
  event.preventDefault();
  travel(way);
});

start(() => offerWays("The list has changed, so nothing was added. These ways suit it as it now is."));
