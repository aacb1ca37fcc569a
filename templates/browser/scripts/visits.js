// Opens the force that a link or a printed code stands for, without Python if it is here already.
import { describeForces, forceWith, forcesHere } from "./forces.js";
import { withOtherParts } from "./links.js";
import { currentPage, playAddress } from "./play.js";
import { recall, remember } from "./site.js";

const CARD_AWAITED_MS = 10 * 60 * 1000;

// At the unit whose card was scanned a moment ago, if that had to ask for the sheet.
function playNow(link, unit = "", isInPlace = true) {
  const awaited = recall("awaited card");
  const isAwaited = awaited?.link === link && Date.now() - awaited.at < CARD_AWAITED_MS;
  if (isAwaited) remember("awaited card", null);
  location[isInPlace ? "replace" : "assign"](playAddress(link, unit || (isAwaited ? awaited.unit : "")));
  return true;
}

// Its page is drawn first, while Python is running.
export async function openForce(link, isInPlace) {
  await currentPage(link);
  playNow(link, "", isInPlace);
}

// Returns whether this browser has its force.
export async function openCard({ link, unit }) {
  const force = forceWith(link, (await forcesHere()).forces) ?? forceWith(link, await describeForces());
  if (force) return playNow(force.link, unit);
  remember("awaited card", { link, unit, at: Date.now() });
  return false;
}

// `visit` has Python take in a list that is new here.
export async function openCode(part, visit) {
  const force = (await forcesHere()).forces.find(({ mark }) => mark && mark === part.mark);
  if (force) return playNow(force.link);
  const form = new FormData();
  for (const code of withOtherParts(part)) form.append("code", code);
  return visit(form);
}
