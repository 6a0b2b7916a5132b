// Shows the picture that Python painted, and reports clicks and keys. It knows no rules.

const CLICKABLE = "[data-spot], [data-key]";
const PICTURE = ".ggt-board > svg";
const PARTS = [".ggt-bar", `${PICTURE} > defs`, `${PICTURE} > g`, ".ggt-side"];
const SHORTCUTS = { ArrowLeft: "back", ArrowRight: "forward", Escape: "cancel" };
const WALK = { ArrowDown: 1, ArrowUp: -1 };

const keyOf = (node) => node?.dataset?.spot ?? node?.dataset?.key;

/** Give `parent` the children of `fresh`, leaving alone those that it already has. */
function update(parent, fresh) {
  const old = new Map([...parent.children].map((node) => [node.source, node]));
  const nodes = [...fresh.children].map((node) => {
    node.source = node.outerHTML;
    const kept = old.get(node.source);
    old.delete(node.source);
    return kept ?? node;
  });
  const wanted = new Set(nodes);
  [...parent.children].filter((node) => !wanted.has(node)).forEach((node) => node.remove());
  nodes.forEach((node, index) => {
    if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
  });
}

/** Show new HTML. Most of a table stays as it was, and drawing it all again is slow. */
function show(root, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const outline = (node) => node.querySelector(PICTURE)?.getAttribute("viewBox");
  if (outline(root) !== outline(template.content)) root.innerHTML = html;
  for (const part of PARTS) update(root.querySelector(part), template.content.querySelector(part));
  const title = `${PICTURE} > title`;
  root.querySelector(title).replaceWith(template.content.querySelector(title));
}

function render({ model, el }) {
  const root = el.appendChild(document.createElement("div"));
  root.className = "ggt-table mathjax_ignore tex2jax_ignore";
  root.tabIndex = -1;
  root.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the keys

  // A screen reader hears only what changes inside an element that stays.
  const spoken = el.appendChild(document.createElement("div"));
  spoken.className = "ggt-spoken";
  spoken.setAttribute("aria-live", "polite");

  // Two tables on a page must not share the ids of their emblems.
  const prefix = `ggt${Math.random().toString(36).slice(2, 8)}-`;
  let byKeyboard = false;

  function paint() {
    const { number, html } = model.get("picture");
    const focused = root.contains(document.activeElement);
    const key = keyOf(document.activeElement);
    show(root, html.replace(/(id="|href="#)ggt-/g, `$1${prefix}`));
    root.dataset.picture = number;
    if (!focused) return;
    const same = [...root.querySelectorAll(CLICKABLE)].find((node) => keyOf(node) === key);
    (byKeyboard && same && !same.disabled ? same : root).focus({ preventScroll: true });
    if (byKeyboard) {
      const news = root.querySelector(".ggt-note") ?? root.querySelector(".ggt-now");
      spoken.textContent = `${news?.innerText ?? ""} ${root.querySelector("h5").textContent}`;
    }
  }

  function send(key) {
    model.send({ key, picture: Number(root.dataset.picture) });
  }

  // Keep the focus inside the table from the press on, whatever was pressed.
  root.addEventListener("mousedown", (event) => {
    if (event.target.closest(CLICKABLE)) {
      event.preventDefault();
      root.focus({ preventScroll: true });
    }
  });

  root.addEventListener("click", (event) => {
    const node = event.target.closest(CLICKABLE);
    // The second click of a double click may land on the next picture.
    if (!node || event.detail === 2) return;
    byKeyboard = event.detail === 0;
    send(keyOf(node));
  });

  root.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
    const key = keyOf(event.target);
    if (event.key in SHORTCUTS) {
      send(SHORTCUTS[event.key]);
    } else if (event.key in WALK) {
      const spots = [...root.querySelectorAll("[data-spot]")];
      const next = spots.indexOf(event.target) + WALK[event.key];
      spots.at(next % spots.length).focus({ preventScroll: true });
    } else if (key && (event.key === "Enter" || event.key === " ")) {
      if (!event.repeat) send(key);
    } else {
      return;
    }
    byKeyboard = true;
    event.preventDefault();
    event.stopPropagation();
  });

  model.on("change:picture", paint);
  paint();
  return () => model.off("change:picture", paint);
}

export default { render };
