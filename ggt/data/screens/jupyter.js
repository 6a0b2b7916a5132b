
// The Jupyter host's half in the browser. It follows screen.js, in one module.

/** Have JupyterLab open a link to another notebook in its own window, as it does in a cell. */
function openInLab({ target }) {
  const link = target.closest(".jp-LabShell a[href]");
  const path = link?.pathname.split("/tree/").slice(1).join("/tree/");
  if (!path) return;
  link.dataset.commandlinkerCommand = "rendermime:handle-local-link";
  link.dataset.commandlinkerArgs = JSON.stringify({ path: decodeURIComponent(path), id: link.hash });
}

function render({ model, el }) {
  const show = mount(el, (event, files) => model.send(event, undefined, files));
  const repaint = () => show(model.get("shown"));
  el.dataset.lmSuppressShortcuts = "true"; // keys pressed here are not JupyterLab's
  el.addEventListener("click", openInLab);
  model.on("change:shown", repaint);
  model.on("msg:custom", show);
  repaint();
  return () => {
    model.off("change:shown", repaint);
    model.off("msg:custom", show);
  };
}

export default { render };
