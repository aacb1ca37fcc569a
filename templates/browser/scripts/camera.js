// Reads a sheet's or a card's code with the camera, and goes where it leads within this app.
import { codesIn, readerAt } from "./codes.js";
import { cardIn, codeIn, withOtherParts } from "./links.js";
import { $ } from "./screen.js";
import { site } from "./site.js";

const PAUSE_MS = 120;
const WHY_NOT = {
  NotAllowedError: "Muster may not use the camera. Allow it in this site's settings.",
  NotFoundError: "This device has no camera.",
  TypeError: "A browser lends its camera only to a site with https.",
  Error: "The part that reads codes could not be fetched. Try again with a signal.",
};

const say = (text) => ($("scanned").textContent = text);

// Gives what follows the `#`, once there is a whole code. Whose address is before it does not matter.
function take(texts) {
  const fragments = texts.map((text) => text.slice(text.indexOf("#") + 1).trim());
  for (const part of fragments.map(codeIn).filter(Boolean)) {
    const { length } = withOtherParts(part);
    if (length >= part.count) return part.code;
    say(`${length} of ${part.count} codes scanned. Now the next.`);
  }
  if (fragments.some(codeIn)) return null;
  if (texts.length && !fragments.some(cardIn)) say("That is not a list code. Look for the square labelled “List code”.");
  return fragments.find(cardIn);
}

async function watch(found) {
  const video = { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } };
  const camera = await navigator.mediaDevices.getUserMedia({ video });
  try {
    Object.assign($("camera"), { srcObject: camera, hidden: false });
    await Promise.all([$("camera").play(), readerAt(site)]);
    say("Hold the sheet's list code, or a card's code, in view.");
    for (let frame = 0; $("scanner").open; frame++) {
      const picture = await createImageBitmap($("camera"));
      found(take(await codesIn(picture, site, [site.scales[frame % site.scales.length]])));
      picture.close();
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  } finally {
    for (const track of camera.getTracks()) track.stop();
    $("camera").hidden = true;
  }
}

// `open` gets the code.
export function scan(open) {
  const found = (fragment) => fragment && $("scanner").open && ($("scanner").close(), open(fragment));
  say("Starting the camera…");
  $("scanner").showModal();
  $("photo").onchange = async ({ target }) => {
    say("Reading the photo…");
    const texts = await createImageBitmap(target.files[0]).then((picture) => codesIn(picture, site)).catch(() => []);
    target.value = "";
    if (!texts.length) say("No code could be read. Photograph it flat, close up and in good light.");
    found(take(texts));
  };
  watch(found).catch((error) => say(`${WHY_NOT[error.name] ?? "The camera could not be started."} You can use a photo instead.`));
}
