// Hides what a search does not find. Every word must be there, in any case and with any accents.

const plain = (text) => text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}\s]/gu, "");

// Returns how many it found.
export function sift(holder, query) {
  const words = plain(query).split(/\s+/).filter(Boolean);
  const items = [...holder.querySelectorAll("[data-words]")];
  for (const item of items) item.hidden = !words.every((w) => plain(item.dataset.words).includes(w));
  return items.filter((item) => !item.hidden).length;
}
