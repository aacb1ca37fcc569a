// Gives the player the file that Muster has answered with, and resolves to its name.
const FILE_KEPT_MS = 60_000;

export async function saveFile(response) {
  const told = response.headers.get("Content-Disposition") ?? "";
  const [, escaped] = /filename\*=UTF-8''([^;]+)/.exec(told) ?? [];
  const [, plain = "muster.txt"] = /filename="?([^";]+)/.exec(told) ?? [];
  const download = escaped ? decodeURIComponent(escaped) : plain;
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(URL.revokeObjectURL, FILE_KEPT_MS, href);
  return download;
}
