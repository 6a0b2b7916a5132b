// The site's half in the page. It follows screen.js and landing.js, in one module.

const html = document.documentElement;
const settings = JSON.parse(document.getElementById("ggt-page").textContent);
const home = new URL("..", import.meta.url);
const notice = (name, shown = true) => (document.querySelector(`[data-notice=${name}]`).hidden = !shown);

// What is the reader's: each text with its date, under the site's own address.

const prefix = `ggt ${home.pathname} `;
const known = new Map();
const unsaved = new Map();

function keep(name, entry) {
  unsaved.set(name, entry && JSON.stringify(entry));
  for (const [name, value] of unsaved) {
    try {
      value ? localStorage.setItem(prefix + name, value) : localStorage.removeItem(prefix + name);
      value ? known.set(name, value) : known.delete(name);
      unsaved.delete(name);
    } catch {} // full or denied: Python still has it, and the next change tries again
  }
  notice("storage", unsaved.size > 0);
}

function entryOf(value) {
  try {
    const [text, date] = JSON.parse(value);
    if (typeof text === "string" && Number.isFinite(date)) return [text, date];
  } catch {}
  return [value, 0]; // the store knows what to do with a damaged text
}

/** What has changed in the storage since it was last looked at. */
function changes() {
  const found = {};
  try {
    const names = Object.keys(localStorage).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    for (const name of new Set([...names, ...known.keys()])) {
      const value = localStorage.getItem(prefix + name) ?? undefined;
      if (value !== known.get(name)) found[name] = value ? entryOf(value) : null;
      value ? known.set(name, value) : known.delete(name);
    }
  } catch {
    if (settings.cells.length) notice("storage");
  }
  return found;
}

const stored = { ...settings.preset, ...changes() };

// The switches

const code = document.querySelector("[data-code]");
if (code) {
  const folds = [...document.querySelectorAll("details.code")];
  const unfold = () => folds.forEach((fold) => (fold.open = code.checked));
  code.checked = stored.code?.[0] === "shown";
  code.addEventListener("change", () => (unfold(), keep("code", code.checked ? ["shown", 0] : null)));
  unfold();
}
addEventListener("click", ({ target }) => {
  const link = target.closest("a[hreflang]");
  if (link) keep("language", [link.hreflang, 0]);
  if (link && location.hash.includes("/")) link.hash = location.hash; // a shared link holds in both
  if (target.matches("[data-reload]")) location.reload();
  if (target.matches("[data-close]")) target.parentElement.hidden = true;
});

// Python

function goOffline() {
  navigator.serviceWorker?.register(new URL("offline.js", home)).catch(() => {}); // none on plain HTTP
}

let builds = navigator.serviceWorker?.controller ? 1 : 0;
navigator.serviceWorker?.addEventListener("controllerchange", () => notice("newer", ++builds > 1));

function runCells() {
  const worker = new Worker(new URL(settings.worker, home), { type: "module" });
  const shows = {};
  let waiting = 0;
  const post = (message) => {
    html.toggleAttribute("data-busy", ++waiting);
    worker.postMessage(message);
  };
  const show = (slot, message) => {
    const place = document.querySelector(`[data-slot="${slot}"]`);
    if (!shows[slot]) {
      const screen = place.appendChild(document.createElement("div"));
      shows[slot] = mount(screen, (event, files) => post({ slot, event, files }));
      place.querySelector(".stand-in").remove();
    }
    shows[slot](message);
  };
  const reach = (state, reason) => {
    html.toggleAttribute("data-busy", state === "live" && --waiting > 0);
    if (html.dataset.ggt === "starting") goOffline();
    notice("link", false);
    if (html.dataset.ggt === "failed") return;
    html.dataset.ggt = state;
    for (const place of reason ? document.querySelectorAll("[data-reason]") : []) place.textContent = reason.trim().split("\n").at(-1);
    if (reason) notice("failed"), console.warn(reason);
  };
  worker.onerror = ({ message }) => reach("failed", message || settings.worker);
  worker.onmessage = ({ data }) => {
    const { slot, message, store, entry, state, reason } = JSON.parse(data);
    if (message) show(slot, message);
    if (message?.forget_link) history.replaceState(null, "", location.pathname + location.search);
    if (store) keep(store, entry);
    if (state) reach(state, reason);
  };
  const fragment = () => location.hash.slice(1);
  post({ ...settings, language: html.lang, address: location.href.split(/[?#]/)[0], stored, fragment: fragment() });
  notice("link", /^\d+\//.test(fragment()));
  // The question box takes a question at once, which then waits its turn.
  for (const still of document.querySelectorAll(".first > .stand-in")) {
    show(Number(still.parentElement.dataset.slot), { html: still.innerHTML, page: 1 });
  }
  addEventListener("hashchange", () => post({ fragment: fragment() }));
  for (const type of ["storage", "pageshow"]) addEventListener(type, () => post({ stored: changes() }));
}

html.dataset.ggt = settings.cells.length ? "starting" : "live";
try {
  settings.cells.length ? runCells() : goOffline();
} catch (error) {
  html.dataset.ggt = "failed";
  console.warn(error);
}
