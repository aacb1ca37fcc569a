// Drops the second click of a double click, before anything else hears of it. The first may have
// removed a unit or loaded another page, so that the second would land on something else.
// This is no module, because it must be listening before the page is drawn.
(() => {
  const MILLISECONDS = 500;
  const PIXELS = 8;
  // Players mean every click on these, however quick.
  const REPEATS = "[data-edit=add], [data-edit=shift], [data-edit=another], [data-step], #undo, #redo";

  addEventListener(
    "click",
    (event) => {
      const control = event.target.closest?.("button, a, summary");
      if (!control || !event.isTrusted) return;
      const last = JSON.parse(sessionStorage.getItem("last click"));
      const name = control.id || control.ariaLabel || control.textContent;
      const click = { name, time: Date.now(), x: event.clientX, y: event.clientY };
      const byKeyboard = event.detail === 0;
      const isSoon = last && click.time - last.time < MILLISECONDS;
      const isNear = last && Math.hypot(click.x - last.x, click.y - last.y) <= PIXELS;
      const isSecond = event.detail === 2 || (isSoon && (byKeyboard ? name === last.name : isNear));
      if (isSecond && !(control.matches(REPEATS) && name === last?.name)) {
        event.preventDefault();
        event.stopImmediatePropagation();
      } else {
        sessionStorage.setItem("last click", JSON.stringify(click));
      }
    },
    { capture: true },
  );
})();
