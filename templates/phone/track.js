// Keeps the state of a game on this phone: every box, the round, and the steps to undo.
const STEPS_KEPT = 200;
const key = `muster:${document.body.dataset.list}`;
const inputs = [...document.querySelectorAll(".model input")];
const fresh = () => ({ round: 1, marks: {} });
let history = [fresh()];
try {
  history = JSON.parse(localStorage.getItem(key)) || history;
} catch {
  // A private window has no storage, and the page still works until it is closed.
}

function show() {
  const { round, marks } = history.at(-1);
  document.getElementById("round").textContent = round;
  document.getElementById("undo").disabled = history.length === 1;
  for (const input of inputs) {
    if (input.type === "checkbox") input.checked = input.name in marks;
    else if (input.type === "radio") input.checked = marks[input.name] === input.value;
    else input.value = marks[input.name] ?? "";
  }
  for (const model of document.querySelectorAll(".model")) {
    const spent = (track) => !track.querySelector("input:not(:checked)");
    model.classList.toggle("down", [...model.querySelectorAll(".removes")].some(spent));
  }
}

function keep(steps) {
  history = steps.slice(-STEPS_KEPT);
  try {
    localStorage.setItem(key, JSON.stringify(history));
  } catch {
    // As above.
  }
  show();
}

function step(change) {
  const state = structuredClone(history.at(-1));
  change(state);
  keep([...history, state]);
}

document.addEventListener("change", ({ target }) =>
  step(({ marks }) => {
    const value = target.type === "checkbox" ? target.checked : target.value;
    if (value) marks[target.name] = value;
    else delete marks[target.name];
  }),
);
document.getElementById("next").onclick = () =>
  step((state) => {
    state.round += 1;
    for (const input of inputs) if ("eachRound" in input.dataset) delete state.marks[input.name];
  });
document.getElementById("undo").onclick = () => keep(history.slice(0, -1));
document.getElementById("reset").onclick = () => keep([...history, fresh()]);
// Each scanned card opens a tab of its own, and they must not undo one another.
addEventListener("storage", (event) => {
  if (event.key !== key) return;
  history = JSON.parse(event.newValue) || [fresh()];
  show();
});
document.querySelector(".round").hidden = false;
show();
