// Text that a box cuts off, once the text is larger or more widely spaced.
const SHARE_CUT = 0.25;
const MOST_TEXTS = 3000;
const WIDE_SPACING = "* { line-height: 1.5 !important; letter-spacing: 0.12em !important; word-spacing: 0.16em !important } p { margin-bottom: 2em !important }";

const CLIPS = /hidden|clip/;
const clippers = () => [...document.body.querySelectorAll("*")].filter((it) => it.firstChild && CLIPS.test(getComputedStyle(it).overflow));
const clipsText = () => clippers().some((it) => it.textContent.trim() && it.clientHeight > 1);

PROBES.clipping = () => stylesMention(/overflow[\w-]*:[^;}]*(hidden|clip)/) && (stylesMention(/@media[^;]*(width|height)/) || clipsText());

// How a box cuts a text that shows in part. An ellipsis, and a box exactly one line high, are allowed (ACT 59br37).
function cutBy(box, node) {
  const style = getComputedStyle(box);
  const edge = box.getBoundingClientRect();
  const lines = lineBoxes(node);
  const between = [...lineage(node.parentElement)].filter((it) => it !== box && box.contains(it)).map((it) => getComputedStyle(it));
  const isMovable = between.some((it) => /auto|scroll/.test(it.overflow) || /absolute|fixed/.test(it.position) || it.transform !== "none");
  if (isMovable || !hasArea(edge) || !lines.some((line) => hasArea(overlapOf(line, edge)))) return false;
  const hasEllipsis = style.whiteSpace === "nowrap" && style.textOverflow !== "clip";
  const lineHeight = parseFloat(style.lineHeight) || lines[0].height;
  const isCut = (line) => line.bottom - edge.bottom > SHARE_CUT * line.height;
  const isOneLine = lineHeight >= (style.overflowY === "clip" ? parseFloat(style.height) : edge.height) && !isCut(lines[0]);
  const sideways = CLIPS.test(style.overflowX) && !hasEllipsis && lines.some((line) => line.right - edge.right > SHARE_CUT * line.height);
  return sideways || (CLIPS.test(style.overflowY) && !isOneLine && lines.some(isCut));
}

function cuttingBoxes() {
  let budget = MOST_TEXTS;
  const isRead = (node) => !UNKNOWN.test(node.data) && node.parentElement.checkVisibility(SHOWN) && !node.parentElement.closest("[aria-hidden=true], svg, marquee");
  const boxes = clippers().filter((it) => (it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth) && !isDrawnAsIcon(it));
  return boxes.filter((box) => textNodes(box).some((node) => budget-- > 0 && isRead(node) && cutBy(box, node)));
}

// A teaser is cut on purpose, and something else shows the rest.
const isTeaser = (box) =>
  getComputedStyle(box).webkitLineClamp !== "none" ||
  Boolean(box.closest("a[href], [title], [class*=carousel], [class*=slide]") || box.parentElement.querySelector(":scope > :is(button, a[href], label), :scope > * > [aria-expanded]"));

studio.cutBySpacing = () => {
  if (!clipsText()) return [];
  const anyway = new Set(cuttingBoxes());
  const restore = addStyle(WIDE_SPACING);
  const boxes = cuttingBoxes().filter((box) => !anyway.has(box));
  restore();
  return boxes.map((box) => sighted("text-spacing-clipped", box, { undecided: isTeaser(box) }));
};

studio.cutByZoom = () => cuttingBoxes().map((box) => sighted("zoom-clipped", box, { undecided: isTeaser(box) }));
