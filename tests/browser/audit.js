// What makes a screen hard to read or to touch. Gives a list of faults.
(screen) => {
  const faults = new Set();
  const whole = screen.getBoundingClientRect();
  // A line of news that there is no room for lies out of sight, to the right of the others.
  const spare = (node) => node.closest(".news > *")?.getBoundingClientRect().left > node.closest(".news")?.getBoundingClientRect().left + 1;
  const shown = (node) => node.checkVisibility() && node.getBoundingClientRect().width > 1 && !spare(node) && !node.closest(".stage");
  const name = (node) => `${node.tagName} ${(node.dataset.key ?? node.textContent).slice(0, 40)}`;
  if (whole.left + screen.scrollWidth > innerWidth) faults.add("wider than the window");

  for (const node of [screen, ...screen.querySelectorAll("*")].filter(shown)) {
    const style = getComputedStyle(node);
    const box = node.getBoundingClientRect();
    if (node.closest("svg, [inert]")) continue;
    if (box.right > whole.right + 1 || box.left < whole.left - 6) faults.add(`spills: ${name(node)}`);
    if (style.overflowX === "auto" && node.scrollWidth > node.clientWidth) faults.add(`scrolls sideways: ${name(node)}`);
    // A seat's name stretches over its whole mat, and a sentence is a link in running text.
    const target = node.matches(".name") ? node.parentNode.getBoundingClientRect() : box;
    const control = node.matches("button:not(.said), select, input, .folded > summary");
    if (control && Math.min(target.width, target.height) < 43) faults.add(`small: ${name(node)}`);
  }

  // On a table, all that a decision needs is in sight: nothing is cut off, or has to be scrolled.
  for (const table of screen.querySelectorAll(".ggt-table")) {
    const [dock, bar] = [".dock", ".bar"].map((part) => table.querySelector(part));
    if (table.offsetHeight > 640) faults.add("too tall");
    if (dock.scrollHeight > dock.clientHeight + 1) faults.add(`dock overflows: ${name(dock)}`);
    if (bar.scrollWidth > bar.clientWidth) faults.add(`bar overflows: ${name(bar)}`);
    const news = table.querySelector(".news > *");
    if (news && spare(news)) faults.add(`no news: ${name(dock)}`);
    for (const node of [...table.querySelectorAll(".caption, .felt b")].filter(shown)) {
      const cut = node.scrollHeight > node.clientHeight + 3 || node.scrollWidth > node.clientWidth + 1;
      if (cut && node.textContent.length < (node.matches("b") ? 24 : 400)) faults.add(`cut off: ${name(node)}`);
    }
  }

  const texts = document.createTreeWalker(screen, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const parent = text.parentElement;
    if (!text.data.trim() || !shown(parent) || parent.closest("svg, pre, [inert]")) continue;
    if (parseFloat(getComputedStyle(parent).fontSize) < 11) faults.add(`tiny: ${text.data}`);
    const card = parent.closest(".side, .card, .button")?.getBoundingClientRect();
    for (const word of text.data.matchAll(/\p{L}+/gu)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const lines = [...range.getClientRects()].filter((line) => line.width > 1);
      const outside = (line) => line.left < card.left - 1 || line.right > card.right + 1 || line.bottom > card.bottom + 1;
      if (lines.some((line) => line.y !== lines[0].y) && word[0].length < 30) faults.add(`broken: ${word[0]}`);
      if (card && lines.some(outside)) faults.add(`over its edge: ${word[0]}`);
    }
  }
  return [...faults];
}
