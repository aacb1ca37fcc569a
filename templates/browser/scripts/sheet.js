// Shows the sheet in the app's own document, so that the browser's own Print gets all its pages.
import { $ } from "./screen.js";

const PAPER_PIXELS = 750; // its 190 mm, and a margin
const OWN = [...document.querySelectorAll("head :is(style, link[rel=stylesheet])")];
let sheetStyle = null;

export function showSheet(html, backAddress) {
  hideSheet();
  const sheet = new DOMParser().parseFromString(html, "text/html");
  for (const style of OWN) style.media = "not all";
  sheetStyle = $("sheet").insertAdjacentElement("beforebegin", sheet.querySelector("style"));
  addFooter(sheet);
  $("paper").replaceChildren(...sheet.body.childNodes);
  $("paper").className = sheet.body.className;
  $("to-the-list").href = backAddress;
  $("to-the-list").textContent = backAddress.includes("#/events/") ? "← The event" : "← The list";
  $("pages").replaceChildren();
  [$("start").hidden, $("sheet").hidden] = [true, false];
  document.title = sheet.title;
  fit();
  scrollTo(0, 0);
}

// It has the list's fingerprint. No browser can take a page's footer from the text, and few have any.
function addFooter(sheet) {
  const footers = [...sheet.querySelectorAll(".running")];
  for (const footer of footers) {
    const text = footer.textContent;
    if (window.CSSMarginRule && footers.length === 1) {
      sheetStyle.append(`@page { @bottom-left { content: "${CSS.escape(text)}" } }`);
    } else (footer.closest(".sheet") ?? sheet).querySelector(".credit").append(` ${text}`);
  }
}

export function hideSheet() {
  if (!sheetStyle) return;
  sheetStyle = sheetStyle.remove();
  for (const style of OWN) style.media = "";
  $("paper").replaceChildren();
  $("sheet").hidden = true;
}

export async function printSheet() {
  await Promise.allSettled([...document.fonts].map((font) => font.load()));
  setTimeout(() => print());
}

const fit = () => $("paper")?.style.setProperty("--fit", Math.min(1, document.documentElement.clientWidth / PAPER_PIXELS));
addEventListener("resize", fit);
