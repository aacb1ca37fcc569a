// The result of a game, as text to send to an organiser: the score, and what each side lost.

function harmTo(copy, marks) {
  const harms = $$("[data-removes]", copy).map((track) => {
    const { left, models, ticked, boxes } = tollOn(track, marks);
    if (left < models) return `${models - left} of ${models} models lost`;
    return ticked ? `${track.dataset.name} ${ticked} of ${boxes} lost` : "";
  });
  return harms.some(Boolean) ? `${nameOf(copy)} (${harms.filter(Boolean).join(", ")})` : "";
}

// `page` is that of the force with this link.
function lossesOf(page, link, marks) {
  const its = Object.entries(marks).filter(([key]) => key.startsWith(`${link}/`));
  const asOurs = Object.fromEntries(its.map(([key, value]) => [own(key.slice(link.length + 1)), value]));
  const copies = $$(".copy", page);
  const destroyed = copies.filter((copy) => isDestroyed(copy, asOurs));
  const harmed = copies.filter((copy) => !destroyed.includes(copy)).map((copy) => harmTo(copy, asOurs));
  const { fingerprint } = JSON.parse(page.getElementById("register").textContent).heading;
  return [
    `${forces()[link].name} (list ${fingerprint})`,
    `Destroyed, ${destroyed.length} of ${copies.length}${destroyed.length ? ": " : ""}${destroyed.map(nameOf).join(", ")}`,
    ...(harmed.some(Boolean) ? [`Damaged: ${harmed.filter(Boolean).join(", ")}`] : []),
  ];
}

function resultText(rival, rivalsPage) {
  const { marks } = game();
  const scores = $$("[data-score]").map(({ dataset: { score, name } }) => {
    const [us, them] = ["us", "them"].map((side) => marks[`${side}:${score}`] ?? 0);
    return `${name}: us ${us}, them ${them}`;
  });
  const { game: title, round } = $("#result").dataset;
  const paragraphs = [
    [`${title} · ${round} ${marks.round ?? 1}`, ...scores],
    lossesOf(document, FORCE, marks),
    ...(rivalsPage ? [lossesOf(rivalsPage, rival.link, marks)] : []),
  ];
  return paragraphs.map((lines) => lines.join("\n")).join("\n\n");
}

onTap("[data-result]", async () => {
  const [text, rival] = [$("#result-text"), rivals().find(isAtThisTable)];
  const alone = (text.value = resultText());
  $("#send-result").hidden = !navigator.share;
  $("#copy-result").textContent = "Copy";
  $("#score").close();
  $("#result").showModal();
  const page = rival && (await fetchPage(`${rival.link}.html`));
  if (page && text.value === alone) text.value = resultText(rival, page);
});

// It rejects when the player changes their mind.
onTap("#send-result", () => navigator.share({ text: $("#result-text").value }).catch(() => {}));
onTap("#copy-result", async (control) => {
  try {
    await navigator.clipboard.writeText($("#result-text").value);
    control.textContent = "Copied";
  } catch {
    $("#result-text").select(); // a page without https has no clipboard
    control.textContent = "Selected, for you to copy";
  }
});
