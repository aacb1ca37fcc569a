// The dialog that shows how far a game's download has come, and asks which faction to fetch.
import { host } from "./host.js";
import { paragraph } from "./morph.js";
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

// Gives the last step. Closing the dialog stops the download, which then changes nothing.
export async function follow(url, fields) {
  const stopping = new AbortController();
  $("download").addEventListener("close", () => stopping.abort(), { once: true });
  $("download-close").textContent = "Cancel";
  $("download-said").replaceChildren(paragraph("Starting…"));
  $("download-meter").hidden = false;
  $("download").showModal();
  let last = {};
  try {
    const response = await host.fetch(url, { method: "POST", body: formOf(fields), signal: stopping.signal });
    for await (last of stepsOf(response)) {
      if (last.doing) $("download-said").replaceChildren(paragraph(last.doing));
      if (last.share) $("download-meter").value = last.share;
      else $("download-meter").removeAttribute("value");
    }
  } catch {
    // What is said next covers it.
  }
  $("download-meter").hidden = true;
  if (last.factions) {
    const file = await chosenFrom(last.factions, stopping.signal);
    return file ? follow(url, [...fields, ["file", file]]) : {};
  }
  const problem = last.problem ?? "Muster stopped answering, and nothing was changed.";
  const said = [paragraph(problem, "notice"), paragraph(last.hint ?? "", "hint")];
  $("download-said").replaceChildren(...(last.done ? [paragraph(last.done, "added")] : said));
  $("download-close").textContent = "Close";
  return last;
}

function chosenFrom(factions, signal) {
  if (!Object.keys(factions).length) {
    $("download-said").replaceChildren(paragraph("Every faction of this game is here already."));
    return "";
  }
  const question = $("which-faction").content.cloneNode(true);
  const [search, list] = [question.querySelector("input"), question.querySelector("ul")];
  $("download-said").replaceChildren(question);
  search.oninput = () => sift(list, search.value);
  return new Promise((answer) => {
    signal.onabort = () => answer("");
    for (const [file, textContent] of Object.entries(factions)) {
      const item = list.appendChild(document.createElement("li"));
      item.dataset.words = textContent;
      item.append(Object.assign(document.createElement("button"), { textContent, onclick: () => answer(file) }));
    }
  });
}
