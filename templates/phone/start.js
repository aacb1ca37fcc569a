// Opens the page, and keeps it current when the player comes back to it.
const RECHECK_MS = 60_000;
const ONLINE_TRIES_MS = [0, 2000, 8000]; // a phone says that it is online before a request can pass

// It grows while it asks a question, and must not cover the unit that a code has opened.
const measureBar = () => document.documentElement.style.setProperty("--bar", `${$(".bar").offsetHeight}px`);
new ResizeObserver(measureBar).observe($(".bar"));

function arrive() {
  const { name, player, file, game } = REGISTER.heading;
  const called = [player || file, name].filter(Boolean).join(" · ");
  noteForce(FORCE, { name: called, game, url: site.here, seen: Date.now() });
  for (const link of REGISTER.links) carryOver(link, fromRelease1);
  paint();
  sink();
  measureBar();
}

// Every tick is stored, so a reload loses nothing. It waits for a dialog to be closed.
async function pickUpChanges() {
  if (document.hidden) return;
  const stamp = (await fetchPage(site.here))?.body.dataset.stamp;
  const isBusy = typing || $("dialog[open]") || unstored.size > 0;
  // A host that hands a reload the old page must not be asked for ever.
  const isNews = stamp && ![document.body.dataset.stamp, stored(`muster-sought:${FORCE}`)].includes(stamp);
  if (!isNews || isBusy) return;
  store(`muster-sought:${FORCE}`, stamp);
  location.reload();
}

async function joinTheSite() {
  const { stamp } = document.body.dataset;
  const isKept = await site.keep(REGISTER.links.map((link) => ({ name: `${link}.html`, stamp })));
  $("#offline").textContent = isKept
    ? "Saved on this phone: it opens with no signal."
    : "This page cannot be saved on this phone. With no signal, keep it open and do not reload it.";
  if (isKept) navigator.serviceWorker.onmessage = pickUpChanges;
  const index = await fetchPage("index.html");
  if (!index) return;
  const isNamesake = ({ dataset }) =>
    dataset.list !== FORCE && dataset.list.split("-")[0] === FORCE && !forces()[FORCE].isKnownMine;
  const namesakes = $$(".force", index).filter(isNamesake);
  const offers = namesakes.map((force) => {
    const called = `Open ${force.dataset.called}`;
    const href = site.addressOf(force.getAttribute("href")) + location.hash;
    return element("a", { className: "button", href }, called);
  });
  $("#namesakes span").replaceChildren(...offers);
  $("#namesakes").hidden = offers.length === 0;
  if (isKept) keepForces(index, ({ dataset }) => dataset.game === REGISTER.heading.game);
}

onTap("#this-one", () => {
  noteForce(FORCE, { isKnownMine: true });
  $("#namesakes").hidden = true;
});

addEventListener("storage", paint);
// Back can bring a page from the browser's memory, or refill its boxes as they once were.
addEventListener("pageshow", arrive);
addEventListener("online", () => ONLINE_TRIES_MS.forEach((wait) => setTimeout(pickUpChanges, wait)));
document.addEventListener("visibilitychange", () => {
  paint();
  pickUpChanges();
});
setInterval(pickUpChanges, RECHECK_MS);

if (stored(`muster-sought:${FORCE}`) === document.body.dataset.stamp) store(`muster-sought:${FORCE}`, null);
arrive();
follow();
joinTheSite().then(pickUpChanges);
