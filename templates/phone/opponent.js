// The force on the other side of the table: the last of this game that the phone has opened.
const OPPONENT_KEPT_MS = 24 * 60 * 60 * 1000;

function rivals() {
  const isRival = ([link, { game, seen }]) =>
    link !== FORCE && game === REGISTER.heading.game && Date.now() - seen < OPPONENT_KEPT_MS;
  const found = Object.entries(forces()).filter(isRival);
  return found.map(([link, facts]) => ({ ...facts, link })).sort((a, b) => b.seen - a.seen);
}

const isAtThisTable = ({ link }) => tableOf(link) === tableOf(FORCE);
const isTurnedDown = ({ link, apart }) => apart === FORCE || forces()[FORCE]?.apart === link;
const opponent = () => rivals().find(isAtThisTable) ?? rivals()[0];

// The game that has gone further keeps its round and its score, and no tick of either is lost.
onTap("#pair", () => {
  const steps = (link) => gameAt(tableOf(link)).undo.length;
  const [host, guest] = [rivals()[0].link, FORCE].sort((a, b) => steps(b) - steps(a));
  const [table, left] = [tableOf(host), tableOf(guest)];
  const [joined, theirs] = [gameAt(table), gameAt(left)];
  const isGuests = ([key]) => key.startsWith(`${guest}/`);
  const brought = Object.entries(theirs.marks).filter((mark) => isGuests(mark) || !mark[0].includes("/"));
  const others = Object.entries(joined.marks).filter((mark) => !isGuests(mark));
  keep({ ...joined, marks: Object.fromEntries([...brought, ...others]) }, table);
  noteForce(guest, { table });
  paint();
});
onTap("#stay-apart", () => {
  noteForce(FORCE, { apart: rivals()[0].link });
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
  const [rival, newest] = [opponent(), rivals()[0]];
  const isAsked = newest && !isAtThisTable(newest) && !isTurnedDown(newest);
  $("#pairing").hidden = !isAsked;
  $("#pairing b").textContent = newest?.name ?? "";
  for (const tab of $$("#opponent, #odds-tab")) tab.hidden = !rival;
  if (!rival) return;
  $("#opponent").href = rival.url;
  $("#opponent span").textContent = rival.name;
  if ($("#odds-tab") && oddsAgainst !== rival.link) {
    oddsAgainst = rival.link;
    showOdds(rival);
  }
});
