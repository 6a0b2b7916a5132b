// Tells a step of a table in beats, and presses Next while bots play. screen.js follows it, in one module.
// A page brings its beats in a <template>. Each names the part of the felt that it is `at`, and how long it stays.

// In milliseconds:
const HOLD = 500; // the least that a step with a reaction takes
const REST = 120; // between two steps
const SETTLE = 400; // for which a new prompt ignores taps
const PATIENCE = 8000; // for an answer from Python

/** Put a beat beside the part of the felt that it is about, and light that part. */
function stageBeat(stage, table, beat) {
  const at = (name) => table.querySelector(`[data-at="${name}"]:not(:empty)`);
  const [whole, felt, spot] = [table, table.querySelector(".felt"), at(beat.dataset.at) ?? at("mesa")].map((node) => node.getBoundingClientRect());
  const corner = stage.parentNode.getBoundingClientRect();
  const place = (node, x, y, size = {}) => {
    for (const [name, value] of Object.entries({ left: x, top: y, ...size })) node.style[name] = `${value}px`;
  };
  const light = Object.assign(document.createElement("div"), { className: "spotlight" });
  // While bots play, the bar stays free, so that they can be paused.
  const bar = table.querySelector(".bar:has([data-auto])")?.offsetHeight ?? 0;
  place(stage, whole.x - corner.x, whole.y - corner.y, { width: whole.width, height: whole.height - bar });
  place(light, spot.x - whole.x, spot.y - whole.y, { width: spot.width, height: spot.height });
  stage.replaceChildren(light, beat);
  const [width, height] = [beat.offsetWidth, beat.offsetHeight];
  const within = (value, most) => Math.max(6, Math.min(value, most - 6));
  const above = spot.y - felt.y - height - 8;
  const top = above > 0 && beat.dataset.at !== "mesa" ? above : spot.bottom - felt.y + 8;
  place(beat, within(spot.x - felt.x + (spot.width - width) / 2, felt.width - width), within(top, whole.height - bar - height));
}

/** Whether most of a table is on the screen, with nothing open over it. */
function watched(table) {
  const { top, bottom, height } = table.getBoundingClientRect();
  const seen = Math.min(bottom, innerHeight) - Math.max(top, 0);
  const open = table.querySelector('.sheet, [data-menu][aria-expanded="true"]');
  return !document.hidden && !open && seen > Math.min(height, innerHeight) / 2;
}

/**
 * A short step is painted at once, and its beats do not get in the way. A long or weighty one is
 * painted when its beats are over, or when a tap skips them.
 */
function tellerOf(el, root, { patch, paint, press }) {
  const stage = Object.assign(document.createElement("div"), { className: "stage", ariaHidden: "true" });
  let [timer, askedAt, shown] = [0, 0, false];
  let held = null; // the page that waits for the beats to end
  const table = () => root.querySelector(".ggt-table");
  const later = (work, delay) => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = 0;
      work();
    }, delay);
  };

  function settle() {
    el.dataset.settling = "";
    setTimeout(() => delete el.dataset.settling, SETTLE);
  }

  /** End any telling, and say whether a page was waiting for it. */
  function finish() {
    const waited = held;
    held = null;
    stage.remove();
    if (waited) {
      paint(...waited);
      settle();
    }
    later(playOn, REST);
    return Boolean(waited);
  }

  function playOn() {
    const next = root.querySelector("[data-auto]");
    if (!next || !el.isConnected) return;
    if (watched(table())) press(next);
    else later(playOn, 400);
  }

  function tell(beats) {
    const [beat, ...rest] = beats;
    if (!beat || !table()) return finish();
    // Its part of the felt changes now, unless that would give a later beat away, or clear the Mesa.
    const [old, fresh] = [root, held?.[0]].map((page) => page?.querySelector(`[data-at="${beat.dataset.at}"]`));
    const spoils = rest.some((other) => other.dataset.at === beat.dataset.at && other.matches(".large"));
    const clears = beat.dataset.at === "mesa" && !fresh?.querySelector("[data-face]");
    if (old && fresh && !spoils && !clears) patch(old, fresh.cloneNode(true));
    stage.toggleAttribute("data-blocking", Boolean(held));
    if (!stage.isConnected) el.append(stage);
    stageBeat(stage, table(), beat);
    later(() => tell(rest), beat.dataset.dwell * (table().dataset.pace ?? 1));
  }

  function show(content, number) {
    const script = content.querySelector("template.beats");
    script?.remove();
    if (held && !script) return (held = [content, number]);
    const automatic = root.querySelector("[data-auto]");
    finish();
    const beats = shown && script && table() ? [...script.content.children] : [];
    const hold = shown && script?.hasAttribute("data-hold");
    shown = true;
    if (hold || beats.length > 2 || beats.some((beat) => beat.matches(".large"))) {
      held = [content, number];
      later(() => {
        patch(root.querySelector(".heard"), held[0].querySelector(".heard").cloneNode(true));
        tell(beats);
      }, hold ? askedAt + HOLD - performance.now() : 0);
    } else {
      paint(content, number);
      if (automatic && script) settle();
      later(() => tell(beats), REST);
    }
  }

  stage.addEventListener("click", finish);
  new IntersectionObserver(() => timer || playOn()).observe(el); // as when JupyterLab puts a cell back
  return {
    show,
    skip: () => Boolean(held) && finish(),
    /** Note that a control was used. Nothing more is pressed until Python answers, or has ignored it. */
    asked() {
      finish();
      later(playOn, PATIENCE);
      askedAt = performance.now();
    },
  };
}

