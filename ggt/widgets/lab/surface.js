// Shows HTML from Python, and reports what is done to it. A control names its command, as JSON,
// in data-do; a field adds its value, and a file picker the file's name and bytes.

// Change the page in place, so that focus, scrolling and half-typed text survive a repaint.
function patch(old, fresh) {
  if (old.nodeName !== fresh.nodeName) return old.replaceWith(fresh);
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.nodeName === "INPUT" && old.dataset.do !== fresh.dataset.do) return old.replaceWith(fresh);
  const revalued = old.getAttribute("value") !== fresh.getAttribute("value");
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const chosen = fresh.value;
  patchChildren(old, fresh);
  if (old.nodeName === "SELECT" || (old.nodeName === "INPUT" && revalued)) old.value = chosen;
}

function patchChildren(old, fresh) {
  const before = [...old.childNodes];
  const after = [...fresh.childNodes];
  after.forEach((node, index) => (before[index] ? patch(before[index], node) : old.append(node)));
  before.slice(after.length).forEach((node) => node.remove());
}

function download({ name, text }) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function print({ text }) {
  document.querySelector("iframe.ggt-print")?.remove();
  const frame = Object.assign(document.createElement("iframe"), { className: "ggt-print", srcdoc: text });
  frame.style = "position:fixed;width:0;height:0;border:0";
  frame.onload = () => frame.contentWindow.print();
  document.body.append(frame);
}

function render({ model, el }) {
  el.classList.add("ggt-surface", "mathjax_ignore", "tex2jax_ignore");
  el.dataset.lmSuppressShortcuts = "true"; // keys pressed here are not JupyterLab's
  const paint = () => {
    const template = document.createElement("template");
    template.innerHTML = model.get("html");
    patchChildren(el, template.content);
  };
  const send = (control, more = [], buffers = []) =>
    model.send({ command: [...JSON.parse(control.dataset.do), ...more] }, undefined, buffers);

  el.addEventListener("click", ({ target }) => {
    const button = target.closest("button[data-do]");
    const field = button?.dataset.with && el.querySelector(button.dataset.with);
    if (button) send(button, field ? [field.value] : []);
    target.closest("button[data-pick]")?.nextElementSibling.click();
  });
  el.addEventListener("keydown", ({ target, key }) => {
    if (key === "Enter" && "enter" in target.dataset) send(target, [target.value]);
  });
  el.addEventListener("change", async ({ target }) => {
    if (target.type === "file") {
      const [file] = target.files;
      if (!file) return;
      // One byte past the limit is enough for the reader to refuse the file.
      const bytes = await file.slice(0, Number(target.dataset.limit) + 1).arrayBuffer();
      send(target, [file.name], [bytes]);
      target.value = "";
    } else if (!("enter" in target.dataset)) {
      send(target, [target.value]);
    }
  });

  const actions = { download, print, show: () => el.scrollIntoView({ block: "start" }) };
  const act = (message) => el.isConnected && actions[message.action](message);
  model.on("change:html", paint);
  model.on("msg:custom", act);
  paint();
  return () => {
    model.off("change:html", paint);
    model.off("msg:custom", act);
  };
}

export default { render };
