// Has the service worker keep the app, and tells when a newer one has been fetched.
import { site } from "./site.js";

const IDLE_MS = 3000;

const send = (worker, message) =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage(message, [port2]);
  });

// Resolves to whether the app now opens with no signal. A browser allows that only over https.
export async function keepOffline(whenNewer = () => {}) {
  try {
    const workers = navigator.serviceWorker;
    const registration = await workers.register(`${site.root}sw.js`).catch(() => workers.getRegistration(site.root));
    if (registration.installing && !registration.active) await installed(registration.installing);
    const compare = async () => (await send(registration.active, "version")) !== site.version && whenNewer();
    workers.addEventListener("controllerchange", compare);
    // An app on a home screen can stay open for weeks.
    const lookForNewer = () => document.hidden || registration.update().catch(() => {});
    document.addEventListener("visibilitychange", lookForNewer);
    lookForNewer();
    const keepTheRest = () => registration.active?.postMessage({ keepAllFor: site.version });
    setTimeout(keepTheRest, IDLE_MS);
    addEventListener("online", keepTheRest);
    return Boolean(registration.active);
  } catch {
    return false;
  }
}

const installed = (worker) =>
  new Promise((resolve) => {
    worker.onstatechange = () => ["activated", "redundant"].includes(worker.state) && resolve();
  });
