// Reads QR codes with zxing-wasm, from a photo, a scanned page or a camera.

let loading = null;

export function readerAt(site) {
  return (loading ??= import("./libraries/zxing/reader/index.js")
    .then(async (zxing) => {
      await zxing.prepareZXingModule({ overrides: { locateFile: () => site.reader }, fireImmediately: true });
      return zxing;
    })
    .catch((cause) => {
      loading = null;
      throw new Error("unfetched", { cause });
    }));
}

// On white, since a picture may have none behind it.
export function canvasOf(picture, scale) {
  const [width, height] = [picture.width, picture.height].map((side) => Math.round(side * scale) || 1);
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  Object.assign(context, { fillStyle: "#fff", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, width, height);
  context.drawImage(picture, 0, 0, width, height);
  return context.canvas;
}

export async function codesIn(picture, site, scales = site.scales) {
  const zxing = await readerAt(site);
  const side = Math.max(picture.width, picture.height);
  const fit = Math.min(1, site.photoPixels / side);
  const found = new Set();
  for (const scale of scales.filter((scale) => side * fit * scale <= site.photoPixels)) {
    const canvas = canvasOf(picture, fit * scale);
    const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    for (const binarizer of ["LocalAverage", "GlobalHistogram"]) {
      for (const { text } of await zxing.readBarcodes(pixels, { formats: ["QRCode"], binarizer })) found.add(text);
    }
  }
  return [...found];
}
