// What a link or a printed code can have after its `#`. Python reads and checks a list code.
import { recall, remember, site } from "./site.js";

const PART = new RegExp(`^${site.patterns.part}`);
const CARD = new RegExp(`^(${site.patterns.link})(?:/([a-z0-9.-]{1,60}))?$`);
const PARTS_KEPT = 36;
const PART_LENGTH = 1_000;

export function codeIn(fragment) {
  const code = fragment.toUpperCase().replaceAll("%3A", ":").replaceAll("%2F", "/");
  if (!code.startsWith("MUSTER:")) return null;
  const [, , number, count, mark] = PART.exec(code) ?? [];
  return { code, number, count: Number(count ?? 1), mark };
}

export function cardIn(fragment) {
  const [, link, unit = ""] = CARD.exec(fragment.toLowerCase().replace("%2f", "/")) ?? [];
  return link ? { link, unit } : null;
}

// With the other parts of its list that have been scanned. A phone opens each in a new tab.
export function withOtherParts(part) {
  if (part.count === 1 || part.code.length > PART_LENGTH) return [part.code];
  const isOfItsList = ({ mark, count }) => mark === part.mark && count === part.count;
  const others = (recall("parts") ?? []).filter((each) => !(isOfItsList(each) && each.number === part.number));
  const parts = [...others, part].slice(-PARTS_KEPT);
  remember("parts", parts);
  return parts.filter(isOfItsList).map(({ code }) => code);
}
