// Shows the picture that Python painted, and reports clicks and keys. It knows no rules.

const CLICKABLE = "[data-spot], [data-key]";
// The elements whose children are replaced one by one, and a card that may only have moved.
const HOLDER = /^<(div class="ggt-(bar|board|side)"|svg|defs|g text-anchor)/;
const PLACE = /^<g transform="([^"]*)"/;
const SHORTCUTS = { ArrowLeft: "back", ArrowRight: "forward", Escape: "cancel" };
const WALK = { ArrowDown: 1, ArrowUp: -1 };

const keyOf = (node) => node?.dataset?.spot ?? node?.dataset?.key;

/** The elements of some markup, as text. Python escapes all text, so only a tag has a "<". */
function split(markup) {
  const pieces = [];
  let depth = 0;
  let start = 0;
  for (let open = markup.indexOf("<"); open >= 0; open = markup.indexOf("<", open + 1)) {
    const close = markup.indexOf(">", open);
    if (depth === 0) start = open;
    depth += markup[open + 1] === "/" ? -1 : markup[close - 1] === "/" ? 0 : 1;
    if (depth === 0) pieces.push(markup.slice(start, close + 1));
  }
  return pieces;
}

/** What stays the same about an element that can be mended rather than made again. */
function likeness(piece) {
  return HOLDER.test(piece) ? piece.slice(0, piece.indexOf(">")) : piece.replace(PLACE, "");
}

/** Make `node`, or else a new child of `parent`, show a piece. */
function mend(parent, node, piece) {
  const [start, end] = [piece.indexOf(">") + 1, piece.lastIndexOf("<")];
  const holder = HOLDER.test(piece);
  if (!node) {
    parent.insertAdjacentHTML("beforeend", holder ? piece.slice(0, start) : piece);
    node = parent.lastElementChild;
  } else if (!holder) {
    node.setAttribute("transform", piece.match(PLACE)[1]);
  }
  if (holder) update(node, piece.slice(start, end));
  return Object.assign(node, { piece, likeness: likeness(piece) });
}

/** Give `parent` the elements of `markup`. New elements are slow, so it keeps all that it can. */
function update(parent, markup) {
  const spare = [...parent.children];
  function take(property, value) {
    const index = spare.findIndex((node) => node[property] === value);
    return index < 0 ? null : spare.splice(index, 1)[0];
  }
  const pieces = split(markup);
  const same = pieces.map((piece) => take("piece", piece));
  const nodes = pieces.map(
    (piece, index) => same[index] ?? mend(parent, take("likeness", likeness(piece)), piece),
  );
  spare.forEach((node) => node.remove());
  nodes.forEach((node, index) => {
    if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
  });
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
    update(root, html.replace(/(id="|href="#)ggt-/g, `$1${prefix}`));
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
