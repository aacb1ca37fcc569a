// Changes the page in place, so that focus, scrolling and a click under way survive.

export const paragraph = (textContent, className = "") =>
  Object.assign(document.createElement("p"), { textContent, className });

// It leaves alone what is in a field: that is for its caller, who knows what has yet to be saved.
export function morph(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.id !== fresh.id) return old.replaceWith(fresh);
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  // Text that is about to be replaced holds its place, so that nothing jumps under the pointer.
  const isLater = fresh.matches("[data-awaited], [data-filled-later]");
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    const isItsOwn = isLater && name === "class";
    if (old.getAttribute(name) !== value && !isItsOwn) old.setAttribute(name, value);
  }
  if (isLater) return;
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  freshes.forEach((child, index) => (olds[index] ? morph(olds[index], child) : old.append(child)));
  olds.slice(freshes.length).forEach((child) => child.remove());
}

let pressing = Promise.resolve();
addEventListener(
  "pointerdown",
  () => {
    pressing = new Promise((done) => {
      const listening = new AbortController();
      const finish = () => (listening.abort(), setTimeout(done));
      for (const type of ["click", "pointercancel"]) {
        addEventListener(type, finish, { capture: true, signal: listening.signal });
      }
      setTimeout(finish, 800); // not every press ends in a click
    });
  },
  { capture: true },
);

// A page that changed between the press and the click would give the click to something else.
export const handsOff = () => pressing;
