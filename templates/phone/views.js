// Which view is shown, what is unfolded in it, rules in place, and the search.

function showView(view) {
  for (const each of $$(".view")) each.classList.toggle("shown", each === view);
  for (const tab of $$(".tabs a")) {
    if (tab.hash === `#${view.id}`) tab.setAttribute("aria-current", "page");
    else tab.removeAttribute("aria-current");
  }
}

// Each rule's text is on the page once, and is copied to wherever it is asked for.
const textOf = (article) => [...$(".text", article).cloneNode(true).children];

function showRule(term) {
  const holder = term.closest("tbody") ?? term.closest(".terms");
  const wasShown = term.getAttribute("aria-expanded") === "true";
  $(".in-place", holder)?.remove();
  for (const each of $$("[data-rule]", holder)) each.setAttribute("aria-expanded", "false");
  if (wasShown) return;
  const none = element("p", { className: "rule" }, `The data has no rule for ${term.textContent}.`);
  const text = term.hash ? textOf($(term.hash)) : [none];
  ($(".below", holder) ?? holder).append(element("div", { className: "in-place" }, ...text));
  term.setAttribute("aria-expanded", "true");
}

function unfold(unit, isUnfolded) {
  unit.classList.toggle("unfolded", isUnfolded);
  $(".fold", unit)?.setAttribute("aria-expanded", isUnfolded);
  if (isUnfolded) $$("[data-shown]:not([aria-expanded])", unit).forEach(showRule);
}

// So that Back and a reload find the page as it was left.
function rememberFolds() {
  history.replaceState({ unfolded: $$(".unfolded").map((unit) => unit.id) }, "");
}

onTap("[data-rule]", (term, event) => {
  event.preventDefault();
  showRule(term);
});
onTap(".unit > header, .unit > .stats", ({ parentElement: unit }) => {
  unfold(unit, !unit.classList.contains("unfolded"));
  rememberFolds();
});

const folded = (text) => text.normalize("NFKD").replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
// Its controls say the same on every unit, and would match them all.
const wordsOf = (unit) =>
  $$("h2, .about, .whose, .more :is(h3:not(.models), b, .term, .rule)", unit)
    .map((part) => part.textContent)
    .join(" ");

function search() {
  const words = $("#search").value.split(/\s+/).map(folded).filter(Boolean);
  const has = (text) => words.every((word) => folded(text).includes(word));
  const articles = words.length ? $$("#reference .article").filter((a) => has(a.textContent)) : [];
  const isNamed = (article) => has($("h3", article).textContent);
  const ids = new Set(articles.map((article) => `#${article.id}`));
  for (const link of $$("#find [data-place]")) {
    const unit = UNITS[link.dataset.place];
    const hasRule = $$("a[data-rule]", unit).some((term) => ids.has(term.hash));
    link.parentElement.hidden = !(hasRule || has(wordsOf(unit)));
  }
  const inOrder = [...articles.filter(isNamed), ...articles.filter((each) => !isNamed(each))];
  const shown = inOrder.flatMap((article) => [$("h3", article).cloneNode(true), ...textOf(article)]);
  $("#rules-found").replaceChildren(...shown);
  const isEmpty = words.length > 0 && !articles.length && !$("#find li:not([hidden])");
  $("#nothing-found").textContent = isEmpty ? "Nothing in this force has those words." : "";
}

$("#search").addEventListener("input", search);
$("#find").addEventListener("close", () => {
  $("#search").value = "";
  search();
});
