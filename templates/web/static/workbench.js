// Sends each change to the server, which holds the rules, and shows the page that comes back.
import { morph } from "./morph.js";

const $ = (id) => document.getElementById(id);
const here = location.pathname;
const steps = JSON.parse(sessionStorage.getItem(here)) || { undo: [], redo: [] };
let versus = "";
let queue = Promise.resolve();
let waiting = 0;
let previewing = null;

// One request at a time, so that each change is made to the list that the last one left.
function inTurn(task) {
  document.body.ariaBusy = ++waiting > 0;
  previewing?.abort();
  queue = queue
    .then(task)
    .catch(() => toast("Muster is not answering, so that was not saved. Is it still running?"))
    .finally(() => {
      document.body.ariaBusy = --waiting > 0;
      if (!waiting) showPreviews().catch(() => {}); // they stay hidden until the next change
    });
}

// Trying every option is the slow part of an edit, so it waits until the edits have been answered.
async function showPreviews() {
  if (!document.querySelector("[data-awaited]")) return;
  const { version, at, unit } = $("workbench").dataset;
  const { signal } = (previewing = new AbortController());
  const response = await fetch(`${here}/previews?${new URLSearchParams({ at, unit })}`, { signal });
  const found = parse(await response.text()).getElementById("previews");
  if (signal.aborted || found?.dataset.version !== version) return;
  for (const fresh of [...found.children]) if ($(fresh.id)) morph($(fresh.id), fresh);
}

const parse = (html) => new DOMParser().parseFromString(html, "text/html");

function toast(text) {
  $("toast").textContent = text;
  clearTimeout(toast.timer);
  toast.timer = setTimeout(() => ($("toast").textContent = ""), 5000);
}

async function show(response) {
  const page = parse(await response.text());
  const fresh = page.getElementById("workbench");
  if (!fresh) return toast(page.querySelector("main").innerText.replace(/\s+/g, " "));
  const focused = document.activeElement;
  morph($("workbench"), fresh);
  if (!focused.isConnected) ($(focused.id) || $("details")).focus({ preventScroll: true });
  if (matchMedia("(min-width: 60rem)").matches) {
    document.querySelector(".tree [aria-current]")?.scrollIntoView({ block: "nearest" });
  }
  history.replaceState(null, "", `?at=${$("workbench").dataset.at}`);
}

function showSteps() {
  sessionStorage.setItem(here, JSON.stringify(steps));
  for (const way of ["undo", "redo"]) $(way)?.setAttribute("aria-disabled", !steps[way].length);
}

// Returns the state that the change left behind, if it changed anything.
async function send(fields) {
  const before = { ...$("workbench").dataset };
  const body = new FormData();
  for (const pair of Object.entries({ ...before, versus, ...fields })) body.append(...pair);
  const response = await fetch(here, { method: "POST", body });
  await show(response);
  // Going back past someone else's change would undo their work.
  if (response.status === 409) steps.undo = steps.redo = [];
  return response.ok && $("workbench").dataset.version !== before.version ? before : null;
}

function edit(control) {
  const { edit, key = "", unit } = control.dataset;
  const values = { checkbox: () => control.checked, file: () => control.files[0] };
  const value = values[control.type]?.() ?? control.value;
  inTurn(async () => {
    if (control.value === value) control.unsent = false;
    // An edit that waited its turn is still for the unit that it was made on, wherever that now is.
    const elsewhere = unit && unit !== $("workbench").dataset.unit ? { unit, at: "" } : {};
    const left = await send({ edit, key, value, ...elsewhere });
    if (left) [steps.undo, steps.redo] = [[...steps.undo, left], []];
    if (control.type === "file") control.value = "";
    showSteps();
  });
}

function travel(from, to) {
  inTurn(async () => {
    const step = steps[from].at(-1);
    const left = step && (await send({ edit: "restore", key: step.version, at: step.at, unit: "" }));
    steps[from] = steps[from].slice(0, -1);
    if (left) steps[to] = [...steps[to], left];
    showSteps();
  });
}

function select(link, then) {
  inTurn(async () => {
    const { version, at, unit } = $("workbench").dataset;
    const query = { part: 1, at, unit, versus, ...link };
    await show(await fetch(`${here}?${new URLSearchParams(query)}`));
    if ($("workbench").dataset.version !== version) steps.undo = steps.redo = [];
    showSteps();
    then?.();
  });
}

const actions = {
  undo: () => travel("undo", "redo"),
  redo: () => travel("redo", "undo"),
  "open-print": () => $("print").showModal(),
  "find-ways"() {
    $("ways").textContent = "Searching…";
    $("fill").showModal();
    inTurn(async () => ($("ways").innerHTML = await (await fetch(`${here}/fill`)).text()));
  },
};

document.addEventListener("click", (event) => {
  const control = event.target.closest("button, a[data-select]");
  if (!control) return;
  if ("select" in control.dataset) {
    event.preventDefault();
    const { select: at, unit = "" } = control.dataset;
    select({ at, unit }, () => $("details").focus());
  } else if (control.dataset.edit) {
    $("fill").close();
    edit(control);
  } else if (control.dataset.copy) {
    inTurn(async () => {
      const text = await (await fetch(`${here}/as/${control.dataset.copy}`)).text();
      const refused = () => "The browser would not allow copying.";
      toast(await navigator.clipboard.writeText(text).then(() => "Copied.", refused));
    });
  } else actions[control.id]?.();
});

document.addEventListener("input", ({ target }) => (target.unsent = true));
document.addEventListener("change", ({ target }) => {
  if (target.id === "versus") {
    versus = target.value;
    select();
  } else if (target.dataset.edit) {
    if (target.matches("[type=checkbox], select")) target.unsent = false;
    edit(target);
  }
});

document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.target.unsent) return;
  const way = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  if (!way || !$(way)) return;
  event.preventDefault();
  actions[way]();
});

// The file may have been changed in an editor while this tab was out of sight.
document.addEventListener("visibilitychange", () => document.hidden || select());
showSteps();
