// Most of a template's text is plainly readable, and axe is slow to find that out. Its colours are judged once for all
// pages that style it alike. On each page it only has to lie on those backgrounds, with nothing else in between.
const PLAINLY_READABLE = 4.6; // clear of rounding
const GRAPHICS = "img, canvas, object, iframe, video, svg";

const holds = (box, inner) => box.left <= inner.left && box.right >= inner.right && box.top <= inner.top && box.bottom >= inner.bottom;

const layerOf = (element) =>
  rememberedByStyle(element, "layer", () => {
    const style = getComputedStyle(element);
    const { alpha } = colourOf(style.backgroundColor);
    const hasPicture = style.backgroundImage !== "none" || element.matches(GRAPHICS);
    return { alpha, hasPicture, paints: alpha > 0 || hasPicture, isGroup: style.position !== "static" && style.zIndex !== "auto" };
  });

// Whether it and all around it paint nothing but flat colour.
const isFlat = (element) =>
  rememberedByStyle(element, "flat", () => {
    const { opacity, mixBlendMode, visibility } = getComputedStyle(element);
    return opacity === "1" && mixBlendMode === "normal" && visibility === "visible" && !layerOf(element).hasPicture && (!element.parentElement || isFlat(element.parentElement));
  });

const hasReadableColours = (element) =>
  rememberedByStyle(element, "readable", () => {
    const { color, webkitTextFillColor, webkitTextStrokeWidth, textShadow } = getComputedStyle(element);
    const isPlain = color === webkitTextFillColor && !parseFloat(webkitTextStrokeWidth) && textShadow === "none" && isFlat(element);
    const isOnWhiteOrFill = canvasColour().getRelativeLuminance() > 0.5 || [...lineage(element)].some((it) => layerOf(it).alpha === 1);
    return isPlain && isOnWhiteOrFill && possibleColours(element)[0].ratio >= PLAINLY_READABLE;
  });

function liesOnItsBackgrounds(element) {
  const lines = linesOf(element);
  const middleOf = ({ x, y, width, height }) => new DOMRect(x + width / 2, y + height / 2);
  if (!lines.every((it) => holds(boxOf(element), middleOf(it)))) return false;
  const areas = lines.length ? lines : [boxOf(element)];
  const around = [...lineage(element)];
  if (around.some(scrolls)) return false;
  const solid = around.findIndex((it) => layerOf(it).alpha === 1);
  const fills = around.slice(0, solid + 1 || undefined).filter((it) => layerOf(it).alpha);
  if (!fills.every((it) => it.getClientRects().length === 1 && areas.every((area) => holds(boxOf(it), area)))) return false;
  // What is outside a stacking context is painted before all of it or after all of it.
  const group = (solid >= 0 && around.slice(solid).find((it) => layerOf(it).isGroup)) || document.documentElement;
  const liesBetween = (area) => (it) => !around.includes(it) && group.contains(it) && hasArea(overlapOf(boxOf(it), area), 0.01) && it.checkVisibility() && layerOf(it).paints;
  return !areas.some((area) => elementsAt(area).some(liesBetween(area)));
}

const mayBeFaint = (element) =>
  !standingPage() ||
  remembered(element, "may be faint", () => {
    if (!element.matches("input, select, textarea") && !ownText(element).length) return false;
    if (!element.checkVisibility() && !linesOf(element).length) return false;
    try {
      return !(element instanceof HTMLElement && hasReadableColours(element) && liesOnItsBackgrounds(element));
    } catch {
      return true; // a colour that axe cannot read, which it reports
    }
  });

Object.assign(RULES["color-contrast"], { selector: "*", isSuspect: mayBeFaint, isByPlace: true });
