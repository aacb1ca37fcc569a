// The round, the counters, Undo, a new game and the theme.
const TOAST_MS = 5000;
let toasting = null;

function toast(text, offersRedo = false) {
  $("#toast span").textContent = text;
  $("#redo").hidden = !offersRedo;
  $("#toast").hidden = false;
  clearTimeout(toasting);
  toasting = setTimeout(() => ($("#toast").hidden = true), TOAST_MS);
}

// A key that names only a force, a unit and a copy says that it has been activated.
const isActivation = (key) => key.split("/").length === 3;

onTap("#next", () =>
  change("the new round", (marks) => ({
    ...Object.fromEntries(Object.keys(marks).filter(isActivation).map((key) => [key, null])),
    round: (marks.round ?? 1) + 1,
  })),
);
onTap("#undo", () => {
  const label = travel("undo", "redo");
  if (label) toast(`Took back ${label}`, true);
});
onTap("#redo", () => {
  const label = travel("redo", "undo");
  if (label) toast(`Put back ${label}`, game().redo.length > 0);
});
onTap("#reset", () => {
  $("#score").close();
  $("#new-game").showModal();
});
onTap("#clear", () => {
  $("#new-game").close();
  startGame();
  sink();
  toast("A new game has begun.");
});
onTap("#last-game", () => {
  $("#score").close();
  const state = game();
  keep({ ...state, last: undefined });
  startGame(state.last);
  sink();
  toast("The last game is back.");
});

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => (stored("muster-theme") ?? (prefersDark.matches ? "dark" : "light")) === "dark";
prefersDark.addEventListener("change", paint);
onTap("#theme", () => {
  // Going back to the phone's own theme means following it again.
  const wanted = isDark() ? "light" : "dark";
  store("muster-theme", (wanted === "dark") === prefersDark.matches ? null : wanted);
  paint();
});

painters.push((marks, { undo, last }) => {
  $("#round").textContent = marks.round ?? 1;
  for (const shown of $$("[data-score]")) {
    const sides = ["us", "them"].map((side) => marks[`${side}:${shown.dataset.score}`] ?? 0);
    shown.textContent = sides.join("–");
  }
  $("#undo").disabled = undo.length === 0;
  $("#last-game").hidden = !last;
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  $("#theme").textContent = isDark() ? "Light theme" : "Dark theme";
});
