// The force on the other side of the table: the last of this game that the phone has opened.
const OPPONENT_KEPT_MS = 12 * 60 * 60 * 1000;
const RIVALS_OFFERED = 3;

function rivals() {
  const isRival = ([link, { game, seen }]) =>
    link !== FORCE && game === REGISTER.heading.game && (isRecent(seen) || isAtThisTable({ link }));
  const found = Object.entries(forces()).filter(isRival);
  return found.map(([link, facts]) => ({ ...facts, link })).sort((a, b) => b.seen - a.seen);
}

const isAtThisTable = ({ link }) => tableOf(link) === tableOf(FORCE);
const opponent = () => rivals().find(isAtThisTable) ?? rivals()[0];
const isRecent = (time) => Date.now() - time < OPPONENT_KEPT_MS;

function unasked() {
  const isAnswered = ({ link, apart }) =>
    isRecent(apart?.[FORCE]) || isRecent(forces()[FORCE]?.apart?.[link]);
  return rivals().filter((rival) => !isAtThisTable(rival) && !isAnswered(rival));
}

// Each brings its own ticks to a new table, unless they are from another day. The score is that of
// the game that was played last, and whatever is left behind can be brought back as the last game.
function sitDownWith(rival) {
  const sides = [FORCE, rival].map((link) => ({ link, ...gameAt(tableOf(link)) }));
  const [earlier, later] = sides.sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
  const marksOf = ({ link, marks }) =>
    Object.entries(marks).filter(([key]) => key.startsWith(`${link}/`) || !key.includes("/"));
  const isCurrent = isRecent(earlier.at) || !isRecent(later.at);
  const marks = Object.fromEntries([...(isCurrent ? marksOf(earlier) : []), ...marksOf(later)]);
  const isLeftBehind = marksOf(earlier).some(([key, value]) => marks[key] !== value);
  const [table, left] = [`${FORCE}+${rival}`, sides.map(({ link }) => tableOf(link))];
  keep({ marks, undo: later.undo, redo: [], last: isLeftBehind ? earlier.marks : later.last }, table);
  for (const { link } of sides) noteForce(link, { table });
  const isEmpty = (old) => !Object.keys(forces()).some((link) => tableOf(link) === old);
  for (const old of left.filter(isEmpty)) forget(`muster-game:${old}`);
}

onTap("[data-rival]", ({ dataset: { rival } }) => {
  if (rival) sitDownWith(rival);
  const apart = Object.fromEntries(unasked().map(({ link }) => [link, Date.now()]));
  for (const link of [FORCE, rival].filter(Boolean)) {
    noteForce(link, { apart: { ...forces()[link]?.apart, ...apart } });
  }
  paint();
});

let oddsAgainst = null;

async function showOdds({ link, name }) {
  const page = await fetchPage(`${FORCE}${document.body.dataset.against}${link}.html`);
  if (oddsAgainst !== link) return;
  const none = element("p", { className: "card" }, `No odds against ${name} are at hand.`);
  $("#the-odds").replaceChildren(...(page ? $("main", page).children : [none]));
}

painters.push(() => {
  const [rival, offered] = [opponent(), unasked().slice(0, RIVALS_OFFERED)];
  const answers = [...offered.map(({ link, name }) => [link, name]), ["", "No"]];
  $("#pairing").hidden = offered.length === 0;
  $("#pairing span").replaceChildren(...answers.map(([link, text]) => button(text, { rival: link })));
  for (const tab of $$("#opponent, #odds-tab")) tab.hidden = !rival;
  if (!rival) return;
  $("#opponent").href = rival.url;
  $("#opponent span").textContent = rival.name;
  if ($("#odds-tab") && oddsAgainst !== rival.link) {
    oddsAgainst = rival.link;
    showOdds(rival);
  }
});
