// Asking the server, and reading the pages that it answers with.
import { host } from "./host.js";

export class NoAnswer extends Error {}

export async function request(url, options) {
  try {
    const response = await host.fetch(url, options);
    const { ok, status, redirected, url: at } = response;
    return { ok, status, redirected, at, text: await response.text() };
  } catch (cause) {
    throw new NoAnswer("Muster is not answering", { cause });
  }
}

export function formOf(pairs) {
  const form = new FormData();
  for (const pair of pairs) form.append(...pair);
  return form;
}

export const post = (url, pairs) => request(url, { method: "POST", body: formOf(pairs) });
export const parse = (html) => new DOMParser().parseFromString(html, "text/html");
export const problemIn = (page) =>
  page.querySelector("main[data-problem]")?.dataset.problem ?? "Muster could not do that.";
