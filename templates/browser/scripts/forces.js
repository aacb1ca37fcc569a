// Each force's phone page, drawn ahead of need and stored, so that it opens without Python.
import { LISTS, ledgerIn, listsIn } from "./database.js";
import { ask } from "./python.js";
import { database, site } from "./site.js";

const stored = async (key) => (await database()).get("pages", key);
const ledgerNow = async () => ledgerIn(await database());

// A page can be drawn again, so a full browser is no reason to fail. An older one must not stay.
async function store(key, value) {
  const pages = await database();
  await pages.put("pages", value, key).catch(() => pages.delete("pages", key));
}

// It changes with anything that the pages of these lists rest on.
function stampOf(names, { files }) {
  const games = Object.keys(files).filter((path) => !path.startsWith(LISTS));
  const own = names.flatMap((name) => [name, `.muster/${name}/record.json`, `.muster/${name}/registers.json`]);
  return [site.version, ...[...own.map((path) => LISTS + path), ...games].map((path) => files[path])].join();
}

// As Python last described them, with any list that has been added since by its name alone.
export async function forcesHere() {
  const [ledger, summary] = await Promise.all([ledgerNow(), stored("forces")]);
  const names = listsIn(ledger);
  const described = new Map(summary?.forces.map((force) => [force.name, force]));
  const isCurrent = !names.length || summary?.stamp === stampOf(names, ledger);
  return { isCurrent, forces: names.sort().map((name) => described.get(name) ?? { name, title: name, links: [] }) };
}

export async function describeForces() {
  const known = await forcesHere();
  if (known.isCurrent) return known.forces.filter((force) => force.link);
  const ledger = await ledgerNow();
  const forces = await (await ask("/forces")).json();
  const index = await (await ask("/p/index.html")).text();
  await store("forces", { forces, index, stamp: stampOf(listsIn(ledger), ledger) });
  return forces;
}

// Its own link comes before one that it once had, or had on another phone.
export const forceWith = (link, forces) =>
  forces.find((force) => force.link === link) ?? forces.find(({ links }) => links.includes(link));

export const storedIndex = async () => (await stored("forces"))?.index;

// With whether it is current. One whose list has been renamed or deleted is as good as none.
export async function storedPage(key) {
  const [page, ledger] = await Promise.all([stored(`page ${key}`), ledgerNow()]);
  if (!page?.names.every((name) => ledger.files[LISTS + name])) return null;
  return { html: page.html, isCurrent: page.stamp === stampOf(page.names, ledger) };
}

// `names` are those of the lists that it shows. Null if Python has no such page.
export async function drawPage(key, names, route) {
  const [ledger, response] = [await ledgerNow(), await ask(route)];
  const html = response.ok ? await response.text() : null;
  if (html) await store(`page ${key}`, { html, names, stamp: stampOf(names, ledger) });
  return html;
}

// One request's worth, so that the player never waits long behind it. False once there is no more.
export async function drawAhead() {
  const { isCurrent, forces } = await forcesHere();
  if (!isCurrent) return describeForces().then(async () => (await forcesHere()).isCurrent);
  for (const { link, name } of forces.filter((force) => force.link)) {
    if ((await storedPage(link))?.isCurrent) continue;
    await drawPage(link, [name], `/forces/${link}`);
    return Boolean((await storedPage(link))?.isCurrent);
  }
  await forgetTheDeleted();
  return false;
}

async function forgetTheDeleted() {
  const pages = await database();
  for (const key of await pages.getAllKeys("pages")) {
    if (key.startsWith("page ") && !(await storedPage(key.slice("page ".length)))) await pages.delete("pages", key);
  }
}
