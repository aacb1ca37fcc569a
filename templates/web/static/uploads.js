// Sends the files that are dropped, chosen or pasted, and shows what became of each.
import { onFiles, whyNothingWasAdded } from "./drops.js";
import { host } from "./host.js";
import { paragraph } from "./morph.js";
import { parse, post, problemIn } from "./requests.js";

const $ = (id) => document.getElementById(id);

export function takeFiles(then) {
  // `place` gives way to the receipt. A question in that has its own file sent again, answered.
  async function send(files, place, answer = {}) {
    const fields = [...files.map((file) => ["file", file]), ...Object.entries(answer)];
    const reading = paragraph(`Reading ${files.map((file) => file.name).join(", ")}…`);
    place.replaceWith(reading);
    const response = await post($("drop").action, fields).catch(() => null);
    if (!response) return reading.replaceWith(paragraph(await whyNothingWasAdded(), "notice"));
    const page = parse(response.text);
    const isAlone = $("receipts").textContent.trim() === reading.textContent;
    if (response.redirected && isAlone) return host.go(response.at);
    reading.replaceWith(receiptIn(page, files, response.at));
    then();
  }

  function receiptIn(page, files, url) {
    const list = page.querySelector("#workbench, #event");
    if (list) {
      const link = document.createElement("a");
      [link.href, link.textContent] = [url, list.dataset.title];
      const added = paragraph("Added ", "added");
      added.append(link, ".");
      return added;
    }
    const receipt = page.getElementById("receipt") ?? paragraph(problemIn(page), "notice");
    receipt.removeAttribute("id");
    for (const question of receipt.querySelectorAll("form")) {
      question.addEventListener("submit", (event) => {
        event.preventDefault();
        const { name, value } = event.submitter;
        send([files[question.dataset.file]], question, { [name]: value });
      });
    }
    return receipt;
  }

  function start(files) {
    if (!files.length) return;
    if (!$("uploads").open) $("receipts").replaceChildren();
    $("uploads").showModal();
    send([...files], $("receipts").appendChild(paragraph("")));
  }

  function startWithCode() {
    if ($("code").value.trim()) start([new File([$("code").value], "the pasted text.txt")]);
  }

  onFiles(start);
  $("code").addEventListener("paste", () => setTimeout(startWithCode));
  $("drop").addEventListener("submit", (event) => (event.preventDefault(), startWithCode()));
  $("code").addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.shiftKey) event.preventDefault(), startWithCode();
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    const text = target.matches?.("input, textarea") ? "" : clipboardData.getData("text");
    if (clipboardData.files.length || !text.trim()) start(clipboardData.files);
    else ($("code").value = text), startWithCode();
  });
}
