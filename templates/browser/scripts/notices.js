// Tells the player how Python is getting on.
import { listen } from "./python.js";
import { $, say, showFailure, showProgress } from "./screen.js";

const SLOW_MS = 300;

// A force that is being played has taken the document over, and goes on without these.
const tell = (type, act) => listen(type, (detail) => $("start") && act(detail));

export function tellOfPython() {
  let slow = null;
  tell("progress", showProgress);
  tell("ready", () => ($("stopped").hidden = true));
  tell("not-stored", (reason) => say("not-stored", reason));
  tell("failure", (reason) => ($("start").hidden ? say("stopped", reason) : showFailure(reason)));
  tell("part", (name) => (slow ??= setTimeout(say, SLOW_MS, "part", name)));
  tell("answered", () => {
    slow = clearTimeout(slow);
    $("part").hidden = true;
  });
  for (const button of document.querySelectorAll("[data-dismiss]")) {
    button.onclick = () => (button.parentElement.hidden = true);
  }
}
