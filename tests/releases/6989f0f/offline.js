// Keeps one whole build for use with no network. The builder puts BUILD and FILES above this:
// a digest of it all, and each file's path with its digest.

const FAMILY = `ggt ${registration.scope} `;
const whole = (path) => new URL(path, registration.scope).href;
// The digest is in the key, so a new build takes from the old one whatever has not changed.
const keyOf = (path) => `${whole(path)}?${FILES[path]}`;
const PATHS = new Map(Object.keys(FILES).map((path) => [whole(path), path])).set(whole("."), "index.html");

async function obtain(path) {
  const kept = await caches.match(keyOf(path));
  if (kept) return kept;
  // The browser's cache has much of it from this visit. The digest keeps out another build's file.
  const ask = (cache) => fetch(whole(path), { integrity: FILES[path], cache });
  const response = await ask("force-cache").catch(() => ask("reload"));
  // Some hosts redirect page.html to page, and a browser refuses such an answer from here.
  return response.redirected ? new Response(response.body, response) : response;
}

async function install() {
  const cache = await caches.open(FAMILY + BUILD);
  const left = Object.keys(FILES);
  const work = async () => {
    for (let path; (path = left.pop()); ) await cache.put(keyOf(path), await obtain(path));
  };
  await Promise.all([work(), work(), work(), work()]);
  await skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== FAMILY + BUILD);
  await Promise.all([clients.claim(), ...old.map((name) => caches.delete(name))]);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const path = PATHS.get(address) ?? PATHS.get(`${address}.html`);
  if (path) event.respondWith(caches.match(keyOf(path)).then((kept) => kept ?? fetch(event.request)));
});
