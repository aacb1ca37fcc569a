// The dialog from which units are added: its search, and the card of a unit that is not yet taken.

import { handsOff, morph } from "./morph.js";
import { parse } from "./requests.js";
import { sift } from "./search.js";

const $ = (id) => document.getElementById(id);

export const isOpen = () => Boolean($("picker")?.open);

export function open() {
  $("recruits").textContent = "Pricing the units…";
  $("search-units").value = "";
  stopLooking();
  $("picker").showModal();
  // A phone's keyboard would cover the units.
  if (matchMedia("(pointer: fine)").matches) $("search-units").focus();
}

export async function fill(html, signal) {
  const fresh = parse(html).getElementById("recruits");
  await handsOff();
  if (!fresh || signal.aborted) return;
  fresh.removeAttribute("data-filled-later");
  morph($("recruits"), fresh);
  search();
}

let lastAsked = null;

// `ask` gives the card of a unit, by its key.
export async function lookAt(button, ask) {
  const asked = (lastAsked = button.dataset.look);
  const response = await ask(asked).catch(() => null);
  if (asked !== lastAsked || !response?.ok) return;
  $("recruit-card").innerHTML = response.text;
  $("recruit-card").classList.add("looking");
  $("looked-at").scrollTop = 0;
}

export const stopLooking = () => $("recruit-card").classList.remove("looking");

function search() {
  const query = $("search-units").value;
  $("no-recruits").hidden = sift($("recruits"), query) > 0;
  for (const part of $("recruits").querySelectorAll("section, details")) {
    part.hidden = !part.querySelector("[data-words]:not([hidden])");
  }
  if (query && $("barred-units")) $("barred-units").open = true;
}

document.addEventListener("input", ({ target }) => {
  if (target.id === "search-units" && $("no-recruits")) search();
});
