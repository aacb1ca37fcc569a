// Ticks whose unit cannot be told from its twins after an edit wait for the player to place them.
const STRAYS = JSON.parse($("#strays").dataset.all);

// One copy's at a time. A key is FORCE/UNIT/COPY, and then any track.
function firstStray(marks) {
  for (const [ticks, name, copies, heirs] of STRAYS) {
    const first = Object.keys(marks).find((key) => key.startsWith(own(`${ticks}/`)));
    if (!first) continue;
    const number = first.split("/")[2];
    const from = own(`${ticks}/${number}`);
    const keys = Object.keys(marks).filter((key) => `${key}/`.startsWith(`${from}/`));
    return { from, keys, heirs, name: copies === 1 ? name : `${name}, number ${number},` };
  }
  return null;
}

onTap("[data-heir]", ({ dataset: { heir } }) =>
  change("the placing of ticks", (marks) => {
    const { from, keys = [] } = firstStray(marks) ?? {};
    const moved = heir ? keys.map((key) => [own(heir) + key.slice(from.length), marks[key]]) : [];
    return Object.fromEntries([...keys.map((key) => [key, null]), ...moved]);
  }),
);

painters.push((marks) => {
  const stray = firstStray(marks);
  $("#strays").hidden = !stray;
  if (!stray) return;
  const names = stray.keys.map((key) => (key.split("/")[3] ?? "Activated").replace(/^\w+:/, ""));
  const heirs = $$(".copy").filter((copy) => stray.heirs.includes(copy.dataset.key.split("/")[0]));
  const answers = [...heirs.map((copy) => [copy.dataset.key, nameOf(copy)]), ["", "It has left"]];
  $("#strays .whose-ticks").textContent = stray.name;
  $("#strays .ticked").textContent = [...new Set(names)].join(", ");
  $("#strays .actions").replaceChildren(...answers.map(([heir, name]) => button(name, { heir })));
});
