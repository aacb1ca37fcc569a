// Hands over the files that are chosen, or dropped anywhere on the page.
import { host } from "./host.js";
import { request } from "./requests.js";

export function onFiles(take) {
  document.addEventListener("change", ({ target }) => {
    if (target.id === "files") take([...target.files]), (target.value = "");
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") take([...event.dataTransfer.files]);
    });
  }
}

// A browser gives no cause when it cannot read a folder, or is cut off in a very long upload.
export async function whyNothingWasAdded() {
  const isRunning = await request(host.here()).then(Boolean, () => false);
  return isRunning
    ? "Nothing was added. That is a folder, or far too large. Drop the files themselves."
    : "Nothing was added, because Muster is not answering. Is it still running?";
}
