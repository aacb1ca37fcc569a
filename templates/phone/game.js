// Keeps a game on this phone: its marks by their keys, and the steps that Undo can take back.
// Every change starts from what is stored, since each scanned card opens a tab of its own.
const STEPS_KEPT = 200;
const FORCE = document.body.dataset.list;
const REGISTER = JSON.parse(document.getElementById("register").textContent);
const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

const unstored = new Map();
const painters = [];

function stored(key) {
  try {
    return JSON.parse(unstored.get(key) ?? localStorage.getItem(key));
  } catch {
    return null;
  }
}

function store(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, JSON.stringify(value));
  }
  $("#not-kept").hidden = unstored.size === 0;
}

// Only once all that replaces it has been stored.
function forget(key) {
  if (unstored.size === 0) localStorage.removeItem(key);
}

// Each force that this phone has opened, by its link. Two that play each other share a table.
const forces = () => stored("muster-forces") ?? {};
const tableOf = (link) => forces()[link]?.table ?? link;

function noteForce(link, facts) {
  const all = forces();
  store("muster-forces", { ...all, [link]: { ...all[link], ...facts } });
}

const gameAt = (table) => ({ marks: {}, undo: [], redo: [], ...stored(`muster-game:${table}`) });
const game = () => gameAt(tableOf(FORCE));

function keep(state, table = tableOf(FORCE)) {
  store(`muster-game:${table}`, { ...state, at: Date.now() });
}

// The round and the counters belong to the table, and any other key to a unit of this force.
const own = (key) => (key.includes("/") ? `${FORCE}/${key}` : key);

function paint() {
  const state = game();
  for (const painter of painters) painter(state.marks, state);
}

// Gives each key its value, and returns the values that they had. Null takes a mark away.
function patch(marks, values) {
  const was = {};
  for (const [key, value] of Object.entries(values)) {
    if ((marks[key] ?? null) === (value || null)) continue;
    was[key] = marks[key] ?? null;
    if (value) marks[key] = value;
    else delete marks[key];
  }
  return was;
}

// `values` says from the marks what to change. Changes with one `id`, such as the digits of a
// number, are one step, and each is made in place of the last.
function change(label, values, id = null) {
  const state = game();
  if (id && state.undo.at(-1)?.id === id) patch(state.marks, state.undo.pop().was);
  const was = patch(state.marks, values(state.marks));
  if (Object.keys(was).length) {
    state.undo = [...state.undo, { label, was, id }].slice(-STEPS_KEPT);
    state.redo = [];
  }
  keep(state);
  paint();
}

// Takes a step from "undo" to "redo" or the other way, and returns its label.
function travel(from, to) {
  const state = game();
  const step = state[from].pop();
  if (step) state[to].push({ label: step.label, was: patch(state.marks, step.was) });
  keep(state);
  paint();
  return step?.label;
}

// No step of Undo leads from one game into another.
function startGame(marks = {}) {
  const state = game();
  const hasBegun = Object.keys(state.marks).length > 0;
  keep({ marks, undo: [], redo: [], last: hasBegun ? state.marks : state.last });
  paint();
}

// Release 1.0 kept every state of every game, oldest first, under the page's link.
function carryOver(link, translate) {
  const states = stored(`muster:${link}`);
  if (!Array.isArray(states)) return;
  const isFresh = (state) => state.round === 1 && Object.keys(state.marks).length === 0;
  let before = {};
  for (const { round, marks } of states.slice(Math.max(states.findLastIndex(isFresh), 0))) {
    const now = { round: round > 1 ? round : null, ...translate(marks) };
    const gone = Object.fromEntries(Object.keys(before).map((key) => [key, null]));
    change("an earlier tick", () => ({ ...gone, ...now }));
    before = now;
  }
  forget(`muster:${link}`);
}
