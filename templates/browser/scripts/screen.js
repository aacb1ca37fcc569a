// What the app shows of its own: the start, with the player's lists, and its notices.
import { playAddress } from "./play.js";
import { addressOf } from "./site.js";

export const $ = (id) => document.getElementById(id);

export function showLists(forces) {
  const rows = forces.map(({ name, title, about, colour, link, isVisitor }) => {
    const row = $("list").content.firstElementChild.cloneNode(true);
    const [opens, plays] = row.querySelectorAll("a");
    if (colour) row.style.setProperty("--band", colour);
    opens.href = isVisitor ? playAddress(link) : addressOf(`/lists/${encodeURIComponent(name)}`);
    opens.querySelector("b").textContent = title;
    opens.querySelector("span").textContent = about ?? "";
    Object.assign(plays, { href: playAddress(link), hidden: !link });
    return row;
  });
  $("lists").replaceChildren(...rows);
  $("yours").hidden = !rows.length;
}

export function showProgress(share) {
  $("meter").value = share * 0.8; // the rest is Python's own start
  $("doing").textContent = share < 1 ? `Getting Muster ready: ${Math.round(share * 100)}%` : "Starting…";
}

// One of the start's sections, in place of any page.
export function showOwn(section) {
  for (const each of ["starting", "failed", "not-met"]) $(each).hidden = each !== section;
  $("start").hidden = $("pages").hidden = false;
  $("pages").replaceChildren();
}

export function showFailure(reason, advice) {
  $("why").textContent = reason;
  if (advice) $("advice").textContent = advice;
  showOwn("failed");
}

export function say(notice, text = "") {
  if (text) $(notice).querySelector("span").textContent = text;
  $(notice).hidden = false;
}
