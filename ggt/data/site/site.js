// The site's half in the page. It follows screen.js, landing.js and keeping.js, in one module.
// A link to another page swaps this one's body, so that one Python serves the whole visit.

const STALLED = 20_000; // milliseconds with no byte
const html = document.documentElement;
let settings; // of the page that is shown
let visit = 0; // counts the pages, so that a late answer to an earlier one is dropped
let shows = {};

function notice(name, shown = true) {
  document.querySelector(`[data-notice=${name}]`).hidden = !shown;
}

/** Keep the names of cards and characters from a browser's translation. */
function protectNames(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) if (NAMES.test(walker.currentNode.data)) texts.push(walker.currentNode);
  const wrap = (tag, ...parts) => ((tag = document.createElement(tag)).append(...parts), tag);
  for (const text of texts.filter((it) => !it.parentElement?.closest("option, textarea, svg, pre"))) {
    const parts = text.data.split(NAMES).map((part, n) => (n % 2 ? Object.assign(wrap("ggt-name", part), { translate: false }) : part));
    text.replaceWith(wrap("ggt-words", ...parts)); // one piece still, for a row or a grid
  }
}

// Python

let worker, watchdog;
let waiting = 0;

function post(message) {
  html.toggleAttribute("data-busy", ++waiting);
  worker.postMessage({ visit, ...message });
}

function show(slot, message) {
  const place = document.querySelector(`[data-slot="${slot}"]`);
  if (!shows[slot]) {
    const screen = place.appendChild(document.createElement("div"));
    shows[slot] = mount(screen, (event, files) => post({ slot, event, files }), protectNames);
  }
  shows[slot](message);
  place.querySelector(".stand-in")?.remove();
}

function reach(state, reason = "") {
  clearTimeout(watchdog);
  html.dataset.ggt = state;
  for (const name of ["loading", "stalled", "link"]) notice(name, false);
  notice("failed", Boolean(reason));
  document.querySelector("[data-reason]").textContent = reason.match(/^\w*Error.*/m)?.[0] ?? reason;
  if (reason) console.warn(reason), stopPython();
}

function showProgress({ loaded, total }) {
  if (html.dataset.ggt !== "starting") return;
  Object.assign(document.querySelector("[data-notice=loading] progress"), { max: total, value: loaded });
  document.querySelector("[data-megabytes]").textContent = `${[loaded, total].map((it) => (it / 1e6).toLocaleString(html.lang, { maximumFractionDigits: 1 })).join(" / ")} MB`;
  notice("stalled", false);
  clearTimeout(watchdog);
  watchdog = setTimeout(() => notice("stalled"), STALLED);
}

function hear({ data }) {
  const said = JSON.parse(data);
  if (said.store) keep(said.store, said.entry);
  if (said.total) showProgress(said);
  if (said.done) html.toggleAttribute("data-busy", --waiting > 0);
  if (said.reason) return settings.cells.length ? reach("failed", said.reason) : stopPython();
  if (said.visit !== visit) return;
  if (said.message) show(said.slot, said.message);
  if (said.broken) document.querySelector(`[data-slot="${said.slot}"]`).classList.add("broken"), console.warn(said.broken);
  if (said.message?.forget_link) history.replaceState(history.state, "", location.pathname + location.search);
  if (said.link !== undefined && said.link !== location.hash.slice(1)) {
    history.pushState(null, "", location.pathname + location.search + (said.link && `#${said.link}`));
  }
  if (said.done === "page") reach("live"), keepOffline();
}

function stopPython() {
  worker?.terminate();
  [worker, waiting] = [null, 0];
  html.removeAttribute("data-busy");
}

function runCells() {
  const mine = visit;
  reach("starting");
  if (!worker) {
    worker = Object.assign(new Worker(new URL(settings.worker, home), { type: "module" }), { onmessage: hear });
    worker.onerror = ({ message }) => reach("failed", message || settings.worker);
    post({ stored: { ...settings.preset, ...changes(true) } });
  }
  post({ ...settings, language: html.lang, address: location.href.split(/[?#]/)[0], fragment: location.hash.slice(1) });
  notice("link", /^#\d+\//.test(location.hash));
  setTimeout(() => mine === visit && html.dataset.ggt === "starting" && notice("loading"), 1500);
  watchdog = setTimeout(() => notice("stalled"), STALLED);
  // The question box takes a question at once, which then waits its turn.
  for (const still of document.querySelectorAll(".first > .stand-in")) {
    show(still.parentElement.dataset.slot, { html: still.innerHTML, page: 1 });
  }
}

// Pages

const pageOf = (url) => url.pathname.replace(/\.html$/, "");
const read = (page) => JSON.parse(page.getElementById("ggt-page").textContent);
const able = "DecompressionStream" in window && ["selector(:has(a))", "color: color-mix(in srgb, red, red)"].every((it) => CSS.supports(it));
const left = new Map(); // the pages without Python as they were left, with their ticks and folds
let shownPage, wanted;

function enter() {
  [settings, shows, shownPage] = [read(document), {}, pageOf(location)];
  visit += 1;
  if (!document.querySelector("main ggt-words")) protectNames(document.querySelector("main"));
  showCode(settings.shows_code || kept("code") === "shown");
  showOffline();
  if (!settings.cells.length) reach("live");
  else if (able) runCells();
  else (html.dataset.ggt = "old"), notice("old");
  land();
}

/** Show the page at an address. Whatever goes wrong is left to the browser, as is another build. */
async function turnTo(url, state) {
  const mine = (wanted = url);
  const forward = state !== undefined;
  let page = !forward && left.get(pageOf(url));
  html.toggleAttribute("data-turning", true);
  try {
    if (!page) {
      const fetched = new DOMParser().parseFromString(await (await fetch(url, { cache: "no-cache" })).text(), "text/html");
      if (read(fetched).build !== settings.build) throw new Error("another build");
      page = { body: fetched.body, title: fetched.title, lang: fetched.documentElement.lang };
    }
  } catch {
    return mine !== wanted || (forward ? location.assign(url) : location.reload());
  } finally {
    html.removeAttribute("data-turning");
  }
  if (mine !== wanted) return;
  if (!settings.cells.length) left.set(shownPage, { body: document.body, title: document.title, lang: html.lang });
  if (forward) history.pushState(state, "", url);
  [document.body, document.title, html.lang] = [page.body, page.title, page.lang];
  scrollTo(0, 0);
  document.querySelector("main").focus({ preventScroll: true });
  enter();
}

/** The part of the page at the top of the screen, and how far past it the reader is. */
function place() {
  const parts = [...document.querySelector("main").children];
  const index = parts.findIndex((part) => part.getBoundingClientRect().bottom > 0);
  return { place: index < 0 ? null : [index, parts[index].getBoundingClientRect().top] };
}

let noting;
const notePlace = () => shownPage === pageOf(location) && history.replaceState(place(), "");
addEventListener("scroll", () => (clearTimeout(noting), (noting = setTimeout(notePlace, 200))));

function showCode(shown) {
  for (const box of document.querySelectorAll("[data-code]")) box.checked = shown;
  for (const fold of document.querySelectorAll("details.code")) fold.open = shown;
}

/** A home screen's window has no Back, so a picture opens over the page, and a file is saved. */
function follow(event, link) {
  const url = new URL(link.href);
  if (link.hreflang) keep("language", [link.hreflang, 0]);
  if (link.hreflang && location.hash.includes("/")) url.hash = location.hash; // a shared link holds in both
  if (!url.href.startsWith(home.href) || link.hasAttribute("download") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  notePlace();
  if (/\.(png|svg|jpe?g)$/.test(url.pathname)) {
    const viewer = document.querySelector("dialog");
    viewer.querySelector("img").src = url;
    viewer.showModal();
  } else if (/\.\w+$/.test(pageOf(url))) {
    return matchMedia("(display-mode: standalone)").matches && (link.download = "");
  } else if (pageOf(url) !== shownPage) {
    turnTo(url, link.hreflang ? place() : null);
  } else if (url.hash) {
    if (url.hash !== location.hash) history.pushState(null, "", url.hash), moved();
    history.replaceState(null, "");
    land();
  } else {
    scrollTo(0, 0);
  }
  event.preventDefault();
}

function moved() {
  if (pageOf(location) !== shownPage) return turnTo(new URL(location));
  wanted = null;
  if (worker && settings.cells.length) post({ fragment: location.hash.slice(1) });
  land();
}

const BUTTONS = {
  retry: () => (stopPython(), runCells()),
  close: (button) => (button.closest("dialog") ? button.closest("dialog").close() : (button.parentElement.hidden = true)),
  back: () => history.back(),
  offline: () => keepOffline(true),
};

addEventListener("click", (event) => {
  const [link, button] = ["a[href]", "[data-does]"].map((it) => event.target.closest(it));
  if (link) follow(event, link);
  if (button) BUTTONS[button.dataset.does](button);
});
addEventListener("change", ({ target }) => {
  if (target.matches("[data-code]")) showCode(target.checked), keep("code", target.checked ? ["shown", 0] : null);
});
addEventListener("popstate", moved);
for (const type of ["storage", "pageshow"]) addEventListener(type, () => worker && post({ stored: changes() }));
for (const link of document.head.querySelectorAll("link:not([rel=stylesheet])")) link.href = link.href; // the address will change
history.scrollRestoration = "manual";
enter();
