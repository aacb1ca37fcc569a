// One entry prints as the rest of its night does.
import { nightOptions } from "./night-options.js";

for (const link of document.querySelectorAll("[data-prints]")) {
  link.setAttribute("href", `${link.getAttribute("href")}&${nightOptions()}`);
}
