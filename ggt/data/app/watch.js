// Ties a lesson's page to its kernel: says when either the kernel or the server has stopped, and
// stops the kernel when the page goes. `texts` are in the notebook's language.

const notice = Object.assign(document.createElement("div"), { className: "ggt-stopped", role: "alert" });
const reload = Object.assign(document.createElement("button"), { textContent: texts.reload });
reload.onclick = () => location.reload();

/** The kernel's id, which arrives once the kernel has started. */
function kernelId() {
  try {
    return JSON.parse(document.getElementById("jupyter-config-data").textContent).kernelId;
  } catch {
    return "";
  }
}

/** The name of the text that says what has stopped, if anything has. */
async function fault() {
  const id = kernelId();
  try {
    const answer = await fetch(`/ggt/alive/${id}`, { cache: "no-store", signal: AbortSignal.timeout(20_000) });
    if (!answer.ok) return "no_server"; // another run of ggt, with another token
    return (await answer.json()).alive || !id ? null : "no_kernel";
  } catch {
    return "no_server";
  }
}

async function watch() {
  const found = (await fault()) && (await fault()); // one request may fail as a phone wakes
  if (!found) {
    notice.remove();
    // Jupyter's own attempts to reconnect grow rare, and then cease.
    const kernel = window.jupyterapp?.widgetManager?.kernel;
    const wasCut = notice.dataset.fault && kernel?.connectionStatus === "connecting";
    if (wasCut || kernel?.connectionStatus === "disconnected") kernel.reconnect().catch(() => {});
  } else if (notice.dataset.fault !== found) {
    notice.replaceChildren(texts[found], found === "no_kernel" ? reload : "");
    document.body.append(notice);
  }
  notice.dataset.fault = found ?? "";
  setTimeout(watch, 2000);
}
setTimeout(watch, 2000);

/**
 * ipywidgets looks for a widget's model for two seconds, but not once more after its last wait. On
 * a busy machine the model comes during that wait, and the page would say "model not found". So the
 * manager never admits to having all its models, and is asked again while a widget is missing.
 */
async function awaitLateModels() {
  const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
  while (!window.jupyterapp?.widgetManager) await pause(50);
  const manager = jupyterapp.widgetManager;
  const restored = () => Reflect.get(Object.getPrototypeOf(manager), "restoredStatus", manager);
  const missing = (output) => output.textContent.startsWith("Loading widget");
  Object.defineProperty(manager, "restoredStatus", { value: false });
  for (let wait = 2500; ; wait *= 1.5) {
    await pause(wait);
    if (![...document.querySelectorAll(".jp-OutputArea-output")].some(missing)) return;
    if (restored()) await manager.restoreWidgets();
  }
}
awaitLateModels();

// Voilà stops the kernel at "beforeunload", which a link to a download fires too.
// The kernel of a page that is still loading is left to the server.
addEventListener("beforeunload", (event) => event.stopImmediatePropagation());
addEventListener("pagehide", () => {
  const proof = new URLSearchParams({ _xsrf: document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] });
  if (window.jupyterapp && !notice.isConnected) navigator.sendBeacon(`/voila/api/shutdown/${kernelId()}`, proof);
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
