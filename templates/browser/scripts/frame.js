// Shows one of the builder's pages in a frame, so that its scripts end with it and Python does not.
import { $ } from "./screen.js";
import { site } from "./site.js";

const marks = new Set(); // classes that every page's root gets
let latest = null;

export const pageWindow = () => $("pages").firstElementChild?.contentWindow;

export function markPages(name, isOn) {
  marks[isOn ? "add" : "delete"](name);
  pageWindow()?.document.documentElement.classList.toggle(name, isOn);
}

// A header cannot reach a frame that is written to. The directive that is left out cannot be a tag.
function policyTag(headers) {
  const content = headers.get("Content-Security-Policy")?.replace(/;\s*frame-ancestors[^;]*/, "");
  const tag = Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content });
  return content ? tag.outerHTML : "";
}

// The old page stays until the new one has loaded. `prepare` gets its window before any script runs.
export async function showPage(response, prepare) {
  const html = policyTag(response.headers) + (await response.text());
  const frame = Object.assign(document.createElement("iframe"), { src: `${site.root}frame.html`, title: "Muster" });
  frame.draw = (window) => (prepare(window), window.document.write(html));
  latest = frame;
  await new Promise((resolve) => ((frame.onload = resolve), $("pages").append(frame)));
  if (latest !== frame) return frame.remove();
  for (const old of [...$("pages").children]) if (old !== frame) old.remove();
  $("start").hidden = true;
  frame.contentDocument.documentElement.classList.add(...marks);
  document.title = frame.contentDocument.title;
  frame.contentWindow.focus();
  return frame.contentWindow;
}
