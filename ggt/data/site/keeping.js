// What the browser keeps: the reader's things, and a copy of the site. site.js follows it, in one module.

const home = new URL("..", import.meta.url);

// Each of the reader's texts is stored with its date, under the site's own address.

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

function kept(name) {
  try {
    return entryOf(localStorage.getItem(prefix + name))[0];
  } catch {}
}

/** What has changed in the storage since it was last looked at, or else `all` that is there. */
function changes(all = false) {
  const found = {};
  if (all) known.clear();
  try {
    const names = Object.keys(localStorage).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    for (const name of new Set([...names, ...known.keys()])) {
      const value = localStorage.getItem(prefix + name) ?? undefined;
      if (value !== known.get(name)) found[name] = value ? entryOf(value) : null;
      value ? known.set(name, value) : known.delete(name);
    }
  } catch {
    notice("storage");
  }
  return found;
}

// The offline copy. There is none on plain HTTP.

const workers = navigator.serviceWorker;

/** Fetch the rest of the site: when asked or, once Python has come, unless data is to be saved. */
async function keepOffline(asked = false) {
  if (!workers || (navigator.connection?.saveData && !asked)) return;
  const registration = await workers.register(new URL("offline.js", home)).catch(() => {});
  registration?.installing?.addEventListener("statechange", ({ target }) => {
    if (target.state === "activated") navigator.storage?.persist?.();
    showOffline();
  });
  showOffline();
}

async function showOffline() {
  const found = await workers?.getRegistration(home).catch(() => {});
  const ours = found?.scope === home.href ? found : {};
  const state = ours.active ? "whole" : ours.installing || ours.waiting ? "coming" : workers && "none";
  for (const line of document.querySelectorAll("[data-offline]")) line.hidden = line.dataset.offline !== state;
}
