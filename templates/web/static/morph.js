// Makes one element like another in place, so that focus, scrolling and a click under way survive.
export function morph(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.id !== fresh.id) return old.replaceWith(fresh);
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  // Text that is about to be replaced holds its place, so that nothing jumps under the pointer.
  if (fresh.hasAttribute("data-awaited")) return;
  // What a player has typed and not yet sent stays as it is.
  const isField = old.matches("input:not([type=file]), select, textarea") && !old.unsent;
  const { value, checked } = fresh;
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  freshes.forEach((child, index) => (olds[index] ? morph(olds[index], child) : old.append(child)));
  olds.slice(freshes.length).forEach((child) => child.remove());
  if (isField && old.value !== value) old.value = value;
  if (isField && old.type === "checkbox") old.checked = checked;
}
