// Shows a picture under a layer of hotspots, and sends back the number of the one that is clicked.

function render({ model, el }) {
  let clicked = false;

  function select() {
    const chosen = String(model.get("selected"));
    for (const spot of el.querySelectorAll("[data-mark]")) {
      spot.classList.toggle("ggt-chosen", spot.dataset.mark === chosen);
    }
  }

  function paint() {
    el.innerHTML = model.get("picture").html;
    select();
  }

  // The proof is under the picture, which may be taller than the window.
  function reveal() {
    if (!clicked) return;
    clicked = false;
    const proof = el.closest(".ggt-panel")?.querySelector(".ggt-proof");
    setTimeout(() => proof?.scrollIntoView({ block: "nearest", behavior: "smooth" }), 250);
  }

  el.classList.add("ggt-graph", "mathjax_ignore", "tex2jax_ignore");
  el.addEventListener("click", (event) => {
    const spot = event.target.closest("[data-mark]");
    if (!spot) return;
    clicked = true;
    model.send({ picture: model.get("picture").number, spot: Number(spot.dataset.mark) });
  });
  model.on("change:picture", paint);
  model.on("change:selected", select);
  model.on("msg:custom", reveal);
  paint();
}

export default { render };
