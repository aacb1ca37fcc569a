// Prints a whole night, which can take a minute, and says how far it has come.
import { host } from "./host.js";
import { paragraph } from "./morph.js";
import { keepNightOptions, nightOptions } from "./night-options.js";
import { parse, problemIn, request } from "./requests.js";
import { saveFile } from "./saving.js";

const ASKS_EVERY_MS = 400;
const $ = (id) => document.getElementById(id);
const say = (...parts) => $("printing-said").replaceChildren(...parts);
let isPrinting = false;

export function offerPrinting(eventUrl) {
  for (const [name, value] of nightOptions()) {
    const field = $("printing").elements[name];
    if (field) field[field.type === "checkbox" ? "checked" : "value"] = value;
  }
  $("printing").addEventListener("input", () => keepNightOptions($("printing")));
  $("printing").addEventListener("submit", async (event) => {
    event.preventDefault();
    const { submitter } = event;
    const address = `${submitter.getAttribute("formaction")}?${new URLSearchParams(new FormData($("printing")))}`;
    if (isPrinting) return;
    const doing = paragraph("Printing…");
    say(doing, document.createElement("progress"));
    if (submitter.matches("[data-is-a-page]")) return host.go(address);
    isPrinting = true;
    followProgress(`${eventUrl}/progress`, doing);
    const said = await fetchAndSave(address).catch(() => [paragraph("Muster is not answering.", "notice")]);
    isPrinting = false;
    say(...said);
  });
}

async function followProgress(address, shown) {
  while (shown.isConnected) {
    await new Promise((resolve) => setTimeout(resolve, ASKS_EVERY_MS));
    const step = await request(address).catch(() => null);
    if (step?.ok && step.text) shown.textContent = step.text;
  }
}

async function fetchAndSave(address) {
  const response = await host.fetch(address);
  if (!response.ok) {
    const page = parse(await response.text());
    return [page.querySelector(".findings") ?? paragraph(problemIn(page), "notice")];
  }
  const download = await saveFile(response);
  const told = decodeURIComponent(response.headers.get("Muster-Told")).split("\n").filter(Boolean);
  return [paragraph(`Saved ${download}.`, "added"), ...told.map((text) => paragraph(text, "notice"))];
}
