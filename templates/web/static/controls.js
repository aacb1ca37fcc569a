// Turns what a player does to a control into a change, and shows the right thing in each control.
//
// No control is trusted to remember anything. After every answer each is filled afresh: from a
// change that is not yet saved, if it has one, and otherwise from the page that the server drew.
import * as outbox from "./outbox.js";

export const TYPED = "textarea[data-edit], input[data-edit]:not([type])";
const page = () => document.getElementById("workbench").dataset;

// From the first key in a field until it is left. All that is one step of Undo.
let typing = null;

export function nameOf(control) {
  const { edit, key, unit } = control.dataset;
  return [page().list, unit, edit, key].join("|");
}

export function changeOf(fields, control = fields.edit) {
  const { url, list, title } = page();
  return { url, title, control, fields: { list, unit: "", ...fields } };
}

export function changeFrom(control) {
  const { edit, key = "", unit = "", label, held = "", version } = control.dataset;
  const values = { checkbox: () => control.checked, file: () => control.files[0] };
  const value = values[control.type]?.() ?? control.value;
  // An offer holds only for the version that it was made for. The rest hold if nothing clashes.
  const basis = version ? { version } : { was: held };
  const change = changeOf({ edit, key, unit, value, label, ...basis }, nameOf(control));
  return { ...change, isOffer: Boolean(version) };
}

export function changeTypedIn(field) {
  const change = changeFrom(field);
  if (!isBeingTyped(change.control)) {
    // Text that is still waiting may in fact have been saved, and must not clash with its sequel.
    const step = outbox.latestFor(change.control)?.fields.step ?? outbox.newId();
    typing = { control: change.control, step };
  }
  typing.text = field.value;
  Object.assign(change.fields, { step: typing.step, turn: Date.now() });
  return { ...change, isTyped: true };
}

export const isTyping = () => typing !== null;
export const isBeingTyped = (control) => typing?.control === control;
export const stopTyping = () => (typing = null);

export function noteSaved(change, holding) {
  if (isBeingTyped(change.control)) typing.holding = holding;
}

export function fillControls() {
  const waiting = outbox.waiting().map(({ control, fields }) => `${control}|${fields.value}`);
  for (const button of document.querySelectorAll("button[data-edit]")) {
    button.classList.toggle("waiting", waiting.includes(`${nameOf(button)}|${button.value}`));
  }
  for (const field of document.querySelectorAll(TYPED)) fillField(field);
  for (const control of document.querySelectorAll("select[data-edit], [type=checkbox][data-edit]")) {
    const change = outbox.latestFor(nameOf(control));
    const value = change?.reason ? undefined : change?.fields.value;
    if (control.type === "checkbox") control.checked = value ?? control.defaultChecked;
    else control.value = value ?? (control.querySelector("[selected]") ?? control.options[0]).value;
  }
}

function fillField(field) {
  const change = outbox.latestFor(nameOf(field));
  // Saving tidies text, such as a space at its end, which must not happen under a player's hands.
  const isOwn = isBeingTyped(nameOf(field)) && typing.holding === (field.dataset.held ?? "");
  const text = change?.fields.value ?? (isOwn ? typing.text : field.defaultValue);
  if (field.value !== text) field.value = text;
  const reason = (change ? change.reason : field.dataset.problem) ?? "";
  const beside = field.parentElement.querySelector(".reason");
  beside.textContent = reason;
  if (reason && field === document.activeElement) beside.scrollIntoView({ block: "nearest" });
  field.ariaInvalid = Boolean(reason);
}
