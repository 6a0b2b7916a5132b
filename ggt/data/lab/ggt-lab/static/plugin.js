// What `ggt` adds to each notebook in JupyterLab, in that notebook's language: a Run all button
// that keeps the reader's place, and a notice when the widgets can no longer answer.
// It is written as JupyterLab loads a built extension, so there is nothing to build.
(() => {
  const WIDGET = "application/vnd.jupyter.widget-view+json";
  const NOTICE = `position: absolute; z-index: 1000; inset: auto 0 0; padding: 12px 16px; text-align: center;
    background: #8f1428; color: #fff; font: 16px/1.4 system-ui, sans-serif`;
  const { ggt } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  document.head.append(Object.assign(document.createElement("style"), { textContent: ggt.look }));

  const codeCells = (panel) => panel.content.widgets.filter((cell) => cell.model.type === "code");
  const outputsOf = ({ model }) => Array.from({ length: model.outputs.length }, (_, n) => model.outputs.get(n));

  function textsOf(panel) {
    const code = codeCells(panel).map((cell) => cell.model.sharedModel.source).join("\n");
    return ggt[code.match(/^[\w.]*set_language\(\s*["']([a-z]{2})/m)?.[1]] ?? ggt[ggt.language];
  }

  /** Run every cell. Unless the reader moves meanwhile, end where they were, or at an error. */
  async function runAll(app, panel) {
    const { content: notebook, sessionContext } = panel;
    const scroller = notebook.outerNode;
    const top = (cell) => cell.node.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
    const place = notebook.widgets.find((cell) => top(cell) + cell.node.offsetHeight > 0);
    const [offset, active] = [place && top(place), notebook.activeCellIndex];
    let hold = () => place && (scroller.scrollTop += top(place) - offset);
    const holding = new AbortController();
    for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
      panel.node.addEventListener(type, () => holding.abort(), { signal: holding.signal, capture: true, passive: true });
    }
    (function frame() {
      if (holding.signal.aborted || panel.isDisposed) return;
      hold();
      requestAnimationFrame(frame);
    })();
    try {
      await sessionContext.ready;
      if ((sessionContext.session?.kernel?.status ?? "dead") === "dead") await sessionContext.changeKernel({ name: "python3" });
      app.shell.activateById(panel.id);
      const running = app.commands.execute("notebook:run-all-cells", { widgetId: panel.id });
      notebook.activeCellIndex = active;
      await running;
      const failed = codeCells(panel).find((cell) => outputsOf(cell).some((it) => it.type === "error"));
      hold = failed ? () => failed.node.scrollIntoView({ block: "end" }) : hold;
      if (failed) hold(); // even if the reader has moved: nothing under it has run
    } finally {
      setTimeout(() => holding.abort(), 1500); // widgets are drawn a moment after their cells end
    }
  }

  /** Say so while the server is away, or the notebook shows widgets of a kernel that has ended. */
  function watch(panel) {
    const { sessionContext } = panel;
    const notice = Object.assign(document.createElement("div"), { className: "ggt-stopped", role: "alert", style: NOTICE });
    const widgets = () => codeCells(panel).flatMap(outputsOf).filter((it) => WIDGET in it.data);
    let [dead, away] = [new Set(), false];
    const bury = () => (dead = new Set(widgets()));
    sessionContext.statusChanged.connect((_, status) => /restarting|dead/.test(status) && bury());
    sessionContext.kernelChanged.connect((_, { oldValue }) => oldValue && bury());
    const timer = setInterval(async () => {
      const kernel = sessionContext.session?.kernel;
      const connected = kernel?.connectionStatus === "connected";
      const wasAway = away;
      away = !connected && !(await fetch("/api/status").then((it) => it.ok, () => false));
      if (panel.isDisposed) return clearInterval(timer);
      if (wasAway && !away) kernel?.reconnect().catch(() => {});
      const fault = away ? "no_server" : dead.size && widgets().some((it) => dead.has(it)) && "dead_widgets";
      if (!fault) return notice.remove();
      const texts = textsOf(panel);
      if (notice.textContent !== texts[fault]) Object.assign(notice, { textContent: texts[fault], lang: texts.language });
      if (!notice.isConnected) panel.node.append(notice);
    }, 1000);
  }

  function plugins({ IConnectionLost }, { showErrorMessage }, { ToolbarButton, runIcon }) {
    const addToNotebook = (app, panel) => {
      const button = new ToolbarButton({ label: textsOf(panel).run_all, icon: runIcon, onClick: () => runAll(app, panel) });
      if (!panel.toolbar.insertBefore("cellType", "ggt-run-all", button)) panel.toolbar.addItem("ggt-run-all", button);
      watch(panel);
    };
    return [
      {
        id: "ggt-lab:notebooks",
        autoStart: true,
        activate: (app) => app.docRegistry.addWidgetExtension("Notebook", {
          createNew: (panel, context) => void context.ready.then(() => addToNotebook(app, panel)),
        }),
      },
      {
        // JupyterLab's own dialog is in English, blames the network, and would cover our notice.
        id: "ggt-lab:connection-lost",
        provides: IConnectionLost,
        activate: ({ shell }) => async () => {
          if (!shell.currentWidget?.content?.activeCell) await showErrorMessage("ggt", ggt[ggt.language].no_server);
        },
      },
    ];
  }

  let shared;
  const load = async (name) => (await Object.values(shared[`@jupyterlab/${name}`])[0].get())();
  (window._JUPYTERLAB ??= {})["ggt-lab"] = {
    init: (scope) => void (shared = scope),
    async get() {
      const modules = await Promise.all(["application", "apputils", "ui-components"].map(load));
      return () => ({ __esModule: true, default: plugins(...modules) });
    },
  };
})();
