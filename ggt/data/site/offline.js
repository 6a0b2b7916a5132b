// Keeps one whole build for use with no network. The builder puts BUILD and FILES above this:
// a digest of it all, and each file's path with its digest.

const PATIENCE = 6000; // milliseconds for the network to answer, before the kept copy does
const FAMILY = `ggt ${registration.scope} `;
const whole = (path) => new URL(path, registration.scope).href;
// The digest is in the key, so a new build takes from the old one whatever has not changed.
const keyOf = (path) => `${whole(path)}?${FILES[path]}`;
const PATHS = new Map(Object.keys(FILES).map((path) => [whole(path), path])).set(whole("."), "index.html");
const namedByContent = (path) => /^(static|pictures)\//.test(path);

/** A host may rewrite a page, so a page is known by the digest that it carries, not by its bytes. */
async function obtain(path) {
  const kept = await caches.match(keyOf(path));
  if (kept) return kept;
  const response = await fetch(whole(path), { cache: namedByContent(path) ? "force-cache" : "no-cache" });
  const isPage = Boolean(response.headers.get("Content-Type")?.includes("html"));
  const right = path.endsWith(".html") ? (await response.clone().text()).includes(FILES[path]) : !isPage;
  if (!response.ok || !right) throw new Error(`${path} is not this build's`);
  // Some hosts redirect page.html to page, and a browser refuses such an answer from here.
  return response.redirected ? new Response(response.body, response) : response;
}

async function install() {
  const cache = await caches.open(FAMILY + BUILD);
  const left = Object.keys(FILES);
  const work = async () => {
    for (let path; (path = left.pop()); ) await cache.put(keyOf(path), await obtain(path));
  };
  try {
    await Promise.all([work(), work(), work(), work()]);
  } catch (error) {
    left.length = 0;
    await caches.delete(FAMILY + BUILD);
    throw error;
  }
  await skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== FAMILY + BUILD);
  await Promise.all([clients.claim(), ...old.map((name) => caches.delete(name))]);
}

/** Whoever is online gets the current page. What is named by its content cannot be out of date. */
async function answer(request, path) {
  const kept = await caches.match(keyOf(path));
  if (!kept) return fetch(request);
  if (namedByContent(path)) return kept;
  const current = fetch(request, { cache: "no-cache" }).then((it) => (it.status < 500 ? it : kept), () => kept);
  return Promise.race([current, new Promise((done) => setTimeout(done, PATIENCE, kept))]);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const path = PATHS.get(address) ?? PATHS.get(`${address}.html`);
  if (path) event.respondWith(answer(event.request, path));
});
