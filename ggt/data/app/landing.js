// Lands where the reader was, if the site noted that, or else on the place that the address names,
// once it exists. It stays there while what is above loads and grows, until the reader does something.

function decoded(text) {
  try {
    return decodeURIComponent(text).normalize();
  } catch {
    return text; // a percent sign that stands for itself
  }
}

/** Jupyter, nbconvert and GitHub each spell a heading's id in their own way. */
function placeNamed(name) {
  const places = [...document.querySelectorAll("[id], [data-jupyter-id], a[name]")];
  const bare = (text) => decoded(text).toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const spelled = (spell) => places.find((it) => spell(it.id || it.dataset.jupyterId || it.name || "") === spell(name));
  return spelled(decoded) ?? (bare(name) ? spelled(bare) : null);
}

let landing = new AbortController();

function land() {
  landing.abort();
  landing = new AbortController();
  const { signal } = landing;
  const [part, offset] = history.state?.place ?? [];
  if (!location.hash && part === undefined) return;
  let landed = {};
  const measure = (place) => ({ place, top: place.getBoundingClientRect().top, height: page.offsetHeight });
  const go = () => {
    const place = document.querySelector("main")?.children[part] ?? placeNamed(location.hash.slice(1));
    if (!place) return;
    for (let fold = place.parentElement; (fold = fold.closest("details:not([open])")); ) fold.open = true;
    part === undefined ? place.scrollIntoView({ block: "start" }) : scrollBy(0, place.getBoundingClientRect().top - offset);
    landed = measure(place);
  };
  const page = document.querySelector("#rendered_cells > div") ?? document.body;
  const growth = new ResizeObserver(go);
  growth.observe(page);
  signal.addEventListener("abort", () => growth.disconnect());
  const leave = ({ type }) => {
    if (type === "scroll" ? !landed.place?.getClientRects().length : !landed.place) return; // still loading
    const now = measure(landed.place);
    if (type !== "scroll" || (now.height === landed.height && Math.abs(now.top - landed.top) > 2)) landing.abort();
  };
  for (const type of ["wheel", "touchmove", "pointerdown", "keydown", "scroll"]) {
    addEventListener(type, leave, { signal, capture: true, passive: true });
  }
}

addEventListener("click", ({ target }) => {
  const link = target.closest("a[href]");
  if (link?.origin !== location.origin) return;
  link.removeAttribute("target"); // Voilà gives each link in a cell's output a new tab
  if (link.href === location.href) land(); // which is no change of address
}, true);
addEventListener("hashchange", land);
land();
