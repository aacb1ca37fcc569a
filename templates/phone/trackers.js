// Wounds, markers and the other ticks of each unit.
const SINKS_AFTER_MS = 900; // long enough to see the tick that did it
const MOST = 9999;

const boxesOf = (key, [first, size]) =>
  Array.from({ length: size }, (_, index) => own(`${key}/${first + index}`));
const modelsOf = (key, runs) => JSON.parse(runs).map((run) => boxesOf(key, run));
const nameOf = (copy) => copy.getAttribute("aria-label");
const leastOf = ({ key }) => (key === "round" ? 1 : 0);

function valueOf({ key, runs, countsDown }, marks) {
  if (!runs) return Number(marks[own(key)]) || leastOf({ key });
  const boxes = modelsOf(key, runs).flat();
  const ticked = boxes.filter((box) => marks[box]).length;
  return countsDown === undefined ? ticked : boxes.length - ticked;
}

// A model that is wounded takes the next wound, and is the first to be healed.
function valuesFor(stepper, marks, wanted) {
  const { key, runs, countsDown } = stepper;
  if (!runs) return { [own(key)]: wanted > leastOf(stepper) ? Math.min(wanted, MOST) : null };
  const more = (wanted - valueOf(stepper, marks)) * (countsDown === undefined ? 1 : -1);
  const models = modelsOf(key, runs);
  const isWounded = (boxes) => boxes.some((box) => marks[box]) && !boxes.every((box) => marks[box]);
  const inTurn = more > 0 ? models : models.map((boxes) => boxes.reverse()).reverse();
  const boxes = [...inTurn.filter(isWounded), ...inTurn.filter((each) => !isWounded(each))].flat();
  const open = boxes.filter((box) => Boolean(marks[box]) !== more > 0).slice(0, Math.abs(more));
  return Object.fromEntries(open.map((box) => [box, more > 0]));
}

onTap("[data-step]", (control) => {
  const stepper = control.parentElement.dataset;
  const step = Number(control.dataset.step);
  change(stepper.label, (marks) => valuesFor(stepper, marks, valueOf(stepper, marks) + step));
});

let typing = null; // the number that is being typed, which no paint may replace
document.addEventListener("input", ({ target }) => {
  const stepper = target.closest(".stepper")?.dataset;
  if (!stepper) return;
  if (typing?.input !== target) typing = { input: target, id: Date.now() };
  const wanted = Math.trunc(target.valueAsNumber);
  const values = (marks) => (Number.isNaN(wanted) ? {} : valuesFor(stepper, marks, wanted));
  change(stepper.label, values, typing.id);
});
document.addEventListener("focusin", ({ target }) => target.type === "number" && target.select());
for (const type of ["focusout", "pointerdown"]) {
  document.addEventListener(type, ({ target }) => {
    if (!typing || (type === "pointerdown" && target === typing.input)) return;
    typing = null;
    paint();
  });
}

onTap("input[type=checkbox], input[type=radio]", (input) => {
  const key = own(input.name);
  const label = input.dataset.label ?? input.getAttribute("aria-label");
  const state = (marks) => (marks[key] === input.value ? null : input.value);
  change(label, (marks) => ({ [key]: input.type === "radio" ? state(marks) : input.checked }));
});

painters.push((marks) => {
  for (const input of $$("input[type=checkbox], input[type=radio]")) {
    const mark = marks[own(input.name)];
    input.checked = input.type === "radio" ? mark === input.value : Boolean(mark);
    if (input.parentElement.matches("label")) input.parentElement.classList.toggle("on", input.checked);
  }
  for (const stepper of $$(".stepper")) {
    const input = $("input", stepper);
    if (input !== typing?.input) input.value = valueOf(stepper.dataset, marks);
  }
});

// Markers

const markerKey = (copy, name) => `${copy.dataset.key}/marker:${name}`;
let marking = null; // the copy whose markers are being chosen

function offerMarkers() {
  const usual = JSON.parse($("#markers").dataset.usual);
  const names = new Set([...usual, ...(stored(`muster-markers:${REGISTER.heading.game}`) ?? [])]);
  const who = nameOf(marking);
  const chips = [...names].map((name) => {
    const box = element("input", { type: "checkbox", name: markerKey(marking, name) });
    box.dataset.label = `${who}: ${name}`;
    return element("label", { className: "chip" }, box, name);
  });
  $("#markers-title").textContent = who;
  $("#markers .chips").replaceChildren(...chips);
  paint();
}

onTap("[data-markers]", (control) => {
  marking = control.closest(".copy");
  offerMarkers();
  $("#markers").showModal();
});
$("#markers form").addEventListener("submit", (event) => {
  event.preventDefault();
  const name = $("#own-marker").value.trim();
  if (!name) return;
  const kept = `muster-markers:${REGISTER.heading.game}`;
  store(kept, [...new Set([...(stored(kept) ?? []), name])]);
  change(name, () => ({ [own(markerKey(marking, name))]: true }));
  $("#own-marker").value = "";
  offerMarkers();
});

painters.push((marks) => {
  const held = new Map();
  for (const key of Object.keys(marks)) {
    const [, copy, name] = /^(.+?)\/marker:(.*)$/.exec(key) ?? [];
    if (copy) held.set(copy, [...(held.get(copy) ?? []), name]);
  }
  for (const copy of $$(".copy")) {
    const [shelf, names] = [$(".markers", copy), held.get(own(copy.dataset.key)) ?? []];
    if (shelf.textContent === names.join("")) continue;
    shelf.replaceChildren(...names.map((name) => button(name, { markers: "" })));
  }
});

// What is destroyed moves down

const UNITS = $$(".unit");
const COPIES = new Map($$(".copies").map((copies) => [copies, [...copies.children]]));
const isDown = (each) => each.classList.contains("down");
let sinking = null;

function sink() {
  const focused = document.activeElement;
  for (const [holder, inOrder] of [[$("#fielded"), UNITS], ...COPIES]) {
    const wanted = [...inOrder.filter((each) => !isDown(each)), ...inOrder.filter(isDown)];
    if (wanted.some((each, at) => holder.children[at] !== each)) holder.append(...wanted);
  }
  if (focused !== document.activeElement) focused.focus({ preventScroll: true });
}

function tollOn(track, marks) {
  const models = modelsOf(track.dataset.removes, track.dataset.runs);
  const left = models.filter((boxes) => !boxes.every((box) => marks[box])).length;
  const boxes = models.flat();
  return { left, models: models.length, ticked: boxes.filter((box) => marks[box]).length, boxes: boxes.length };
}

const isDestroyed = (copy, marks) =>
  Boolean(marks[own($(".end input", copy).name)]) ||
  $$("[data-removes]", copy).some((track) => tollOn(track, marks).left === 0);

painters.push((marks) => {
  for (const standing of $$("[data-removes] .standing")) {
    const { left, models } = tollOn(standing.closest("[data-removes]"), marks);
    standing.textContent = `· ${left} of ${models} models`;
  }
  for (const copy of $$(".copy")) copy.classList.toggle("down", isDestroyed(copy, marks));
  const members = new Map();
  for (const unit of [...UNITS].reverse()) {
    const { place, holder } = unit.dataset;
    const copies = $$(".copy", unit);
    const parts = copies.length ? copies : (members.get(place) ?? []);
    unit.classList.toggle("down", parts.length > 0 && parts.every(isDown));
    members.set(holder, [...(members.get(holder) ?? []), unit]);
  }
  for (const each of $$("#find [data-place], [data-holders]")) {
    const places = (each.dataset.holders ?? each.dataset.place).split(" ");
    each.classList.toggle("down", places.map((place) => UNITS[place]).every(isDown));
  }
  clearTimeout(sinking);
  if (!typing) sinking = setTimeout(sink, SINKS_AFTER_MS);
});

// Release 1.0 counted a roster's casualties, where each model now has its wounds.
function fromRelease1(old) {
  const [marks, casualties] = [{}, new Map()];
  for (const [key, value] of Object.entries(old)) {
    const [, copy, box] = /^(.+?\/\d+)\/Casualties(\/\d+)?$/.exec(key) ?? [];
    const track = copy && $(`[data-removes^="${CSS.escape(copy)}/"]`)?.dataset;
    const isAsItWas = track && box && track.removes === `${copy}/Casualties`;
    if (!track || isAsItWas) marks[own(key)] = value;
    else casualties.set(track, (casualties.get(track) ?? 0) + (box ? 1 : Number(value)));
  }
  for (const [{ removes, runs }, count] of casualties) {
    for (const box of modelsOf(removes, runs).slice(0, count).flat()) marks[box] = true;
  }
  return marks;
}
