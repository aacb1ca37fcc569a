// Reads the codes on a scanned PDF. A stranger's can take any time or memory to draw, so it has a
// Python of its own, which is stopped afterwards.
import { codesIn } from "./codes.js";
import { startPython } from "./packs.js";

onmessage = async ({ data: { site, pdf } }) => {
  let python = null;
  try {
    python = await startPython(site, ["start", "the rest", "scans"]);
    postMessage({ isStarted: true });
    const found = [];
    for (const page of python.pyimport("builder.browser.scans").pages_of(pdf)) {
      const [pixels, width, height] = page.toJs();
      const picture = await createImageBitmap(new ImageData(new Uint8ClampedArray(pixels.buffer), width, height));
      found.push(...(await codesIn(picture, site)));
    }
    postMessage({ found });
  } catch (error) {
    postMessage({ failure: python ? error.message : "unfetched" });
  }
};
