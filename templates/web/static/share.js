// The dialog with a list's link and its QR codes.
import { paragraph } from "./morph.js";
import { toast } from "./notices.js";
import { parse, problemIn } from "./requests.js";

const $ = (id) => document.getElementById(id);

export async function share(promisedResponse) {
  $("shared").replaceChildren(paragraph("Making the link…"));
  $("share").showModal();
  const response = await promisedResponse.catch(() => null);
  if (!response?.ok) {
    return $("shared").replaceChildren(paragraph(problemIn(parse(response?.text ?? "")), "notice"));
  }
  $("shared").innerHTML = response.text;
  if (!$("link")) return;
  const url = $("link").value;
  $("link").onfocus = () => $("link").select();
  $("copy-link").onclick = () => copy(url);
  $("send-link").hidden = !navigator.share;
  // It rejects when the player changes their mind.
  $("send-link").onclick = () => navigator.share({ ...$("send-link").dataset, url }).catch(() => {});
}

async function copy(url) {
  try {
    await navigator.clipboard.writeText(url);
    toast("Copied.");
  } catch {
    $("link").focus();
    toast("This browser would not copy it. It is selected, for you to copy.");
  }
}
