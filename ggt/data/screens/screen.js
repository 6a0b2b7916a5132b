// Shows any screen's HTML, and reports what is done to its controls. It knows no rules.
// A host calls `mount`, and gives what it gets from Python to the function that this returns.

const WALK = { ArrowDown: 1, ArrowUp: -1 };
const MOTION = { duration: 260, easing: "ease-out" };

/** Change the page in place, so that focus, scrolling and half-typed text survive. */
function patch(old, fresh) {
  if (old.isEqualNode(fresh) && old.nodeName !== "SELECT") return;
  // A link is never reused for another address: JupyterLab would go on opening the old one too.
  const same = (name) => old.getAttribute?.(name) === fresh.getAttribute?.(name);
  const alike = old.nodeName === fresh.nodeName && same("data-key") && same("href");
  if (!alike || !old.dataset || old.nodeName === "TEXTAREA") return old.replaceWith(fresh);
  if (old.open && old.firstChild.isEqualNode(fresh.firstChild)) fresh.open = true;
  const [value, retyped] = [fresh.value, old.getAttribute("value") !== fresh.getAttribute("value")];
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  patchChildren(old, fresh);
  if (old.nodeName === "SELECT" || (old.nodeName === "INPUT" && retyped)) old.value = value;
}

function patchChildren(old, fresh) {
  const [before, after] = [[...old.childNodes], [...fresh.childNodes]];
  after.forEach((node, index) => (before[index] ? patch(before[index], node) : old.append(node)));
  before.slice(after.length).forEach((node) => node.remove());
}

/** The cards on the page, each with its zone and its face. */
function cardsOf(root) {
  return [...root.querySelectorAll("[data-face]")].map((node) => (
    { node, face: node.dataset.face, zone: node.closest("[data-zone]")?.dataset.zone }
  ));
}

/** Take the first item that passes a test out of a list. */
function pull(items, test) {
  const index = items.findIndex(test);
  return index < 0 ? null : items.splice(index, 1)[0];
}

/** Note the cards that are about to leave their places, and give a function that shows them go. */
function watchCards(root, fresh) {
  const left = cardsOf(root);
  const staying = cardsOf(fresh).map(({ face, zone }) => pull(left, (it) => it.face === face && it.zone === zone));
  const pile = root.querySelector("[data-zone=pile]");
  if (!pile || matchMedia("(prefers-reduced-motion: reduce)").matches) return () => {};
  const home = pile.getBoundingClientRect();
  for (const card of left) Object.assign(card, { box: card.node.getBoundingClientRect(), copy: card.node.cloneNode(true) });
  const shift = (from, to) => `translate(${from.x - to.x}px, ${from.y - to.y}px)`;
  return () => {
    const arrived = cardsOf(root).filter((_card, index) => !staying[index]);
    const moves = arrived.map(({ node, face, zone }) => {
      const from = pull(left, (it) => it.face === face) ?? pull(left, (it) => it.zone === zone) ?? left.shift();
      return [node, from?.zone === zone ? "scaleX(0)" : shift(from?.box ?? home, node.getBoundingClientRect())];
    });
    for (const [node, transform] of moves) node.animate({ transform: [transform, "none"] }, MOTION);
    const corner = left.length && root.getBoundingClientRect();
    for (const { copy, box } of left) {
      const ghost = root.nextSibling.appendChild(copy);
      ghost.removeAttribute("data-key");
      ghost.style = `position:absolute;left:${box.x - corner.x}px;top:${box.y - corner.y}px;width:${box.width}px;height:${box.height}px;overflow:hidden`;
      ghost.animate({ transform: ["none", shift(home, box)], opacity: [1, 0] }, MOTION).onfinish = () => ghost.remove();
    }
  };
}

function download(content, name) {
  const part = Array.isArray(content) ? Uint8Array.from(content) : content;
  const href = URL.createObjectURL(new Blob([part], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function print(text) {
  document.querySelector("iframe.ggt-print")?.remove();
  const frame = Object.assign(document.createElement("iframe"), { className: "ggt-print", srcdoc: text });
  frame.style = "position:fixed;width:0;height:0;border:0";
  frame.onload = () => frame.contentWindow.print();
  document.body.append(frame);
}

/** Copy the box before a button. A page on plain HTTP has no `navigator.clipboard`. */
function copy(button) {
  button.previousElementSibling.select();
  if (document.execCommand("copy")) button.textContent = button.dataset.copy;
}

/** `prepare` may change each page before it is shown. */
function mount(el, send, prepare) {
  el.classList.add("ggt", "ggt-screen", "mathjax_ignore", "tex2jax_ignore");
  const [root, ghosts] = [document.createElement("div"), document.createElement("div")];
  ghosts.inert = true;
  el.append(root, ghosts);
  let page = 0;
  let pressed = null; // the last control that was used, and the page that the reader saw it on
  let waiting = false;
  const teller = tellerOf(el, root, { patch, paint, press: report });

  function report(control, values = [], files = []) {
    pressed = { key: control.dataset.key, page, values };
    waiting = true;
    teller.asked();
    send(pressed, files);
  }

  function paint(content, number) {
    const focused = root.contains(document.activeElement) && document.activeElement;
    const key = focused?.dataset?.key;
    const showCards = watchCards(root, content);
    const sights = (node) => [...node.querySelectorAll("[data-sight]")];
    const mark = (node) => node.dataset.key ?? (node.dataset.sight || node.textContent);
    const seen = sights(root).map(mark);
    patchChildren(root, content);
    if (focused && (!focused.isConnected || focused.disabled)) {
      const same = [...root.querySelectorAll("[data-key]:enabled")].find((node) => node.dataset.key === key);
      (same ?? root.querySelector(".ggt-table"))?.focus({ preventScroll: true });
    }
    showCards();
    if (waiting) sights(root).find((node) => !seen.includes(mark(node)))?.scrollIntoView({ block: "nearest" });
    el.dataset.page = page = number;
    // Long work is done a slice for each press, so that Python is free to hear Stop between them.
    const working = root.querySelector("[data-working]");
    waiting &&= Boolean(working);
    if (working) setTimeout(() => page === number && send({ key: working.dataset.key, page, values: [] }, []));
  }

  root.addEventListener("click", ({ target, detail }) => {
    target.closest("[data-upload]")?.nextElementSibling.click();
    if (target.closest("[data-copy]")) copy(target.closest("[data-copy]")); // a translation wraps its words
    const menu = root.querySelector("[data-menu]");
    if (menu && !target.closest(".menu")) menu.setAttribute("aria-expanded", target === menu && menu.getAttribute("aria-expanded") !== "true");
    const control = target.closest("[data-key]:not(form, input, select)");
    if (!control) return;
    // The second click of a double click was aimed at the page of the first, whatever it lands on.
    if (detail < 2) report(control);
    else if (control.dataset.key === pressed?.key) send(pressed, []);
  });

  root.addEventListener("submit", (event) => {
    event.preventDefault();
    report(event.target, [event.target.querySelector("input").value]);
  });

  root.addEventListener("change", async ({ target }) => {
    const [file] = target.files ?? [];
    if (file) {
      // One byte past the limit is enough for the reader to refuse the file.
      report(target, [file.name], [await file.slice(0, Number(target.dataset.limit) + 1).arrayBuffer()]);
      target.value = "";
    } else if (target.dataset.key && !target.files) {
      report(target, [target.value]);
    }
  });

  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey || target.matches("input, select, textarea")) return;
    const shortcut = [...(target.closest(".ggt-table")?.querySelectorAll(`[aria-keyshortcuts="${CSS.escape(key)}"]`) ?? [])].at(-1);
    const spots = [...(target.closest(".ggt-table, .felt")?.querySelectorAll(".felt button") ?? [])];
    if (key !== "Tab" && teller.skip()) return event.preventDefault();
    if (shortcut) shortcut.click();
    else if (key in WALK && spots.length && !target.closest(".sheet, .dock > [tabindex], .words")) spots.at((spots.indexOf(target) + WALK[key]) % spots.length).focus();
    else if (!(key === "Enter" && event.repeat)) return;
    event.preventDefault();
  });

  return (message) => {
    if ("html" in message) {
      const { content } = Object.assign(document.createElement("template"), { innerHTML: message.html });
      prepare?.(content);
      teller.show(content, message.page);
    } else if (el.isConnected) {
      if (message.download) download(message.download, message.name);
      if (message.print) print(message.print);
      if (message.scroll) el.scrollIntoView({ block: "start" });
    }
  };
}
