// Hands each tap to whatever listens for it, and drops the second half of a double tap: it would
// take back a tick, skip a round, or land on what has just moved under the finger.
const DOUBLE_TAP_MS = 450;
const SLOW_DOUBLE_TAP_MS = 800; // no round is as short as this
const DOUBLE_TAP_PX = 16;
let lastTap = { at: -Infinity };
let isByTouch = false;

addEventListener("pointerdown", (event) => (isByTouch = event.pointerType !== "mouse"), true);
addEventListener(
  "click",
  (event) => {
    const { clientX: x, clientY: y, timeStamp: at, target } = event;
    // The keyboard's has no count. A tap on a label is judged when the label passes it on.
    if (!event.detail || (target.closest("label") && !target.matches("input"))) return;
    const isSoon = at - lastTap.at < (target.id === "next" ? SLOW_DOUBLE_TAP_MS : DOUBLE_TAP_MS);
    const isNear = Math.hypot(x - lastTap.x, y - lastTap.y) < DOUBLE_TAP_PX;
    // A mouse counts its own clicks, and some phones count none.
    const mustBeTimed = isByTouch || (target.id === "next" && lastTap.target === target);
    const isSecond = isNear && (mustBeTimed ? isSoon : event.detail > 1);
    const isMeantAgain = target === lastTap.target && target.matches(".stepper *, #undo, #redo");
    if (isSecond && !isMeantAgain) {
      event.preventDefault();
      event.stopPropagation();
    } else lastTap = { x, y, at, target };
  },
  true,
);

function onTap(selector, act) {
  document.addEventListener("click", (event) => {
    const target = event.target.closest(selector);
    if (target) act(target, event);
  });
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function button(text, data) {
  const made = element("button", { type: "button" }, text);
  Object.assign(made.dataset, data);
  return made;
}

const choice = (href, name) => element("li", {}, element("a", { className: "button", href }, name));

onTap("[data-opens]", ({ dataset }) => $(`#${dataset.opens}`).showModal());
onTap("[data-close], dialog a.button", (control) => control.closest("dialog").close());
onTap("dialog", (dialog, { target, clientY }) => {
  if (target === dialog && clientY < dialog.getBoundingClientRect().top) dialog.close();
});
