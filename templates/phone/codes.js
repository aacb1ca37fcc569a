// Follows the end of the page's address: to a view, to a unit, or to a signpost.

const familyOf = (link) => link.replace(/(-\d+)+$/, "");
const unitWith = (key) => document.getElementById(`unit-${key}`) ?? document.getElementById(key);

// For a card from an edition of the list that was never published. Only a pin is sure of its unit.
function guess(code) {
  const [link] = code.split(".");
  const present = (REGISTER.units ?? []).filter((unit) => !unit.has_left);
  const namesakes = present.filter((unit) => familyOf(unit.link) === familyOf(link));
  const pinned = namesakes.find((unit) => unit.is_pinned && unit.link === link);
  if (pinned) return unitWith(pinned.key);
  const choices = namesakes.map(({ key }) => {
    const anchor = unitWith(key);
    const unit = anchor.closest(".unit");
    const copies = $$(".copy", unit).filter((copy) => copy.dataset.key.split(/[~/]/)[0] === key);
    const name = copies.length === 1 ? nameOf(copies[0]) : $("h2", unit).textContent;
    return choice(`#${anchor.id}`, name);
  });
  $("#unknown-code .choices").replaceChildren(...choices);
  $("#unknown-code .if-offered").hidden = choices.length === 0;
  return $("#unknown-code");
}

function follow() {
  const code = location.hash.slice(1).toLowerCase();
  const target = code ? (document.getElementById(code) ?? guess(code)) : $("#all-units");
  const place = target.closest(".unit, .signpost, .article");
  showView(target.closest(".view") ?? $("#all-units"));
  for (const each of $$(".found")) each.classList.remove("found");
  place?.classList.add("found");
  const mates = place ? $$("[data-mate]", place).map((link) => $(`[id="${link.hash.slice(1)}"]`)) : [];
  const found = [place, ...mates.map((mate) => mate.closest(".unit"))];
  for (const copy of place && target.dataset.unit ? $$(".copy", place) : []) {
    copy.classList.toggle("found", copy.dataset.key.startsWith(`${target.dataset.unit}/`));
  }
  const left = history.state?.unfolded;
  for (const unit of UNITS) unfold(unit, left ? left.includes(unit.id) : found.includes(unit));
  if (left) return; // the browser has put it back where it was scrolled to
  if (place) place.scrollIntoView();
  else scrollTo(0, 0);
  rememberFolds();
}

// Scanning the card that is already open fires only the second.
for (const type of ["hashchange", "popstate"]) addEventListener(type, follow);
// A link to where the page already is changes no address, and must still go there.
onTap('a[href^="#"]:not([data-rule])', (link) => {
  if (link.hash !== location.hash) return;
  history.replaceState(null, "");
  follow();
});
