// How a page reaches Muster and moves on. The app has no server, and supplies these itself.
export const host = globalThis.musterHost ?? {
  fetch: (url, options) => fetch(url, options),
  here: () => location.href,
  go: (url) => location.assign(url),
  reload: () => location.reload(),
  stayAt(url, title) {
    history.replaceState(null, "", url);
    document.title = title;
  },
  // A browser opens a tab only at the moment of a click.
  async open(promisedUrl) {
    const tab = open("");
    tab.location = await promisedUrl;
  },
  sendOnLeaving: (url, form) => navigator.sendBeacon(url, form),
};
