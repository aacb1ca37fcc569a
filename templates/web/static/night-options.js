// How an organiser last chose to print. They hold for every event, as the printer does.
const KEY = "muster-night-options";

export const nightOptions = () => new URLSearchParams(localStorage.getItem(KEY) ?? "");

// Printing what is not legal is asked for each time.
export function keepNightOptions(form) {
  const options = new URLSearchParams(new FormData(form));
  options.delete("force");
  localStorage.setItem(KEY, options);
}
