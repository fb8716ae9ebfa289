// At 320 pixels, text must be readable without scrolling sideways. Tables, code and the like may scroll.
const NEEDS_TWO_DIMENSIONS = "table, pre, code, svg, math, canvas, [role=table], [role=grid], [role=toolbar], [role=application], [aria-hidden=true]";
const OVERHANG = 8;

PROBES.reflow = () => stylesMention(/[{;\s]?(?<!max-)width:\s*((3[2-9]\d|[4-9]\d\d|\d{4,})(\.\d+)?(px|pt)|([2-9]\d|\d{3,})(\.\d+)?(r?em|ch))|nowrap|columns:/);

function isInScroller(element) {
  return [...lineage(element)].slice(0, -2).some((it) => getComputedStyle(it).overflowX !== "visible" || /absolute|fixed/.test(getComputedStyle(it).position));
}

function causeOfWidth(element, screen) {
  const line = [...lineage(element)];
  const isFixedWide = (it) => it.getBoundingClientRect().width > screen && declares(it, "width", "min-width", "inline-size") && !declarationsOn(it).some((style) => /%|vw/.test(style.width));
  return line.findLast(isFixedWide) ?? line.findLast((it) => declares(it, "grid-template-columns") && it.scrollWidth > screen) ?? line.findLast((it) => getComputedStyle(it).whiteSpace === "nowrap" && element.textContent.trim().split(/\s+/).length > 5);
}

studio.overflowing = () => {
  const screen = document.documentElement.clientWidth;
  if (document.documentElement.scrollWidth <= screen + OVERHANG) return [];
  const causes = new Set();
  for (const node of textNodes().take(MOST_TEXTS)) {
    const element = node.parentElement;
    const sticksOut = lineBoxes(node).some((line) => line.right > screen + OVERHANG || line.left < -OVERHANG);
    if (sticksOut && element.checkVisibility(SHOWN) && !element.closest(NEEDS_TWO_DIMENSIONS) && !isInScroller(element)) causes.add(causeOfWidth(element, screen));
  }
  return [...causes].filter(Boolean).map((it) => sighted("reflow", it, { width: Math.round(Math.max(it.getBoundingClientRect().width, it.scrollWidth)) }));
};
