// Adds and updates community games, from the home page.
import { follow } from "./download.js";
import { toast } from "./notices.js";
import { sift } from "./search.js";

const $ = (id) => document.getElementById(id);

export const search = () => sift($("known"), $("source").value);

// `refresh` draws the page again, and gives a promise of that.
export function offerGames(refresh) {
  document.addEventListener("input", ({ target }) => target.id === "source" && search());
  document.addEventListener("submit", async (event) => {
    const { target: form, submitter } = event;
    const isUpdate = submitter?.matches("[data-update]");
    if (form.id !== "sources" && !isUpdate) return;
    event.preventDefault();
    const source = submitter?.value || $("source").value;
    if (!(isUpdate || source.trim())) return $("source").focus();
    const url = isUpdate ? submitter.formAction : form.action;
    const { done, game, faction } = await follow(url, [["source", source]]);
    if (!done) return;
    $("source").value = "";
    await refresh();
    if (!game || !$(`game-${game}`)) return;
    $("download").close();
    const menu = $(`game-${game}`).elements.faction;
    if (menu && faction) menu.value = faction;
    $(`game-${game}`).scrollIntoView({ block: "center" });
    $(`game-${game}`).querySelector("select, input:not([type=hidden])").focus();
    toast(done);
  });
}
