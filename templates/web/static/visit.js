// Fetches the game that a link's force needs, once the player has asked for that.
import { follow } from "./download.js";
import { host } from "./host.js";

document.getElementById("fetch")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { done } = await follow(event.target.action, [...new FormData(event.target)]);
  if (done) host.reload();
});
