
// The Jupyter host's half in the browser. It follows screen.js, in one module.

/** Hand links to JupyterLab, which opens another notebook at its heading, as it does from a cell. */
async function connectLinks(el, { resolver, linkHandler } = {}) {
  for (const link of linkHandler ? el.querySelectorAll("a[href]") : []) {
    const path = await resolver.resolveUrl(link.getAttribute("href").split("#")[0]);
    linkHandler.handleLink(link, decodeURIComponent(path), link.hash);
  }
}

/** JupyterLab cancels Enter in a cell's text boxes, so do what the browser would have done. */
function enter({ key, target, isComposing }) {
  if (key !== "Enter" || isComposing || !target.matches(".jp-LabShell input")) return;
  if (target.form) return target.form.requestSubmit();
  target.blur(); // which reports a change
  target.focus();
}

function render({ model, el }) {
  const show = mount(el, (event, files) => model.send(event, undefined, files));
  const repaint = () => {
    show(model.get("shown"));
    connectLinks(el, model.widget_manager?.rendermime);
  };
  el.dataset.lmSuppressShortcuts = "true"; // keys pressed here are not JupyterLab's
  el.addEventListener("keydown", enter);
  model.on("change:shown", repaint);
  model.on("msg:custom", show);
  repaint();
  return () => {
    model.off("change:shown", repaint);
    model.off("msg:custom", show);
  };
}

export default { render };
