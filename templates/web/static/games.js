// Adds and updates community games, and shows how far each download has come.

import { paragraph } from "./morph.js";
import { toast } from "./notices.js";
import { formOf } from "./requests.js";
import { sift } from "./search.js";

const $ = (id) => document.getElementById(id);

async function* stepsOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

// Closing the dialog stops the download, which then changes nothing.
async function follow(url, source) {
  const stopping = new AbortController();
  $("download").addEventListener("close", () => stopping.abort(), { once: true });
  $("download-close").textContent = "Cancel";
  $("download-said").replaceChildren(paragraph("Starting…"));
  $("download-meter").hidden = false;
  $("download").showModal();
  let last = {};
  try {
    const body = formOf([["source", source]]);
    const response = await fetch(url, { method: "POST", body, signal: stopping.signal });
    for await (last of stepsOf(response)) {
      if (last.doing) $("download-said").replaceChildren(paragraph(last.doing));
      if (last.share) $("download-meter").value = last.share;
      else $("download-meter").removeAttribute("value");
    }
  } catch {
    // What is said next covers it.
  }
  const problem = last.problem ?? "Muster stopped answering, and nothing was changed.";
  const said = [paragraph(problem, "notice"), paragraph(last.hint ?? "", "hint")];
  $("download-said").replaceChildren(...(last.done ? [paragraph(last.done, "added")] : said));
  $("download-meter").hidden = true;
  $("download-close").textContent = "Close";
  return last;
}

export const search = () => sift($("known"), $("source").value);

// `refresh` draws the page again, and gives a promise of that.
export function offerGames(refresh) {
  document.addEventListener("input", ({ target }) => target.id === "source" && search());
  document.addEventListener("submit", async (event) => {
    const { target: form, submitter } = event;
    const isUpdate = submitter?.matches("[data-update]");
    if (form.id !== "sources" && !isUpdate) return;
    event.preventDefault();
    const source = submitter?.value || $("source").value;
    if (!(isUpdate || source.trim())) return $("source").focus();
    const { done, game } = await follow(isUpdate ? submitter.formAction : form.action, source);
    if (!done) return;
    $("source").value = "";
    await refresh();
    if (!game || !$(`game-${game}`)) return;
    $("download").close();
    $(`game-${game}`).scrollIntoView({ block: "center" });
    $(`game-${game}`).querySelector("select, input:not([type=hidden])").focus();
    toast(done);
  });
}
