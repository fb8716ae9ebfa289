// Where each character is, so that Python can read what is behind it from a screenshot.
const MOST_CHARACTERS = 200;
let showText = () => {};

function characterBoxes(element) {
  const character = ownText(element).some((node) => /[\p{L}\p{N}]/u.test(node.data)) ? /[\p{L}\p{N}]/gu : /\S/gu;
  const places = ownText(element).flatMap((node) => [...node.data.matchAll(character)].map((found) => [node, found.index, found.index + found[0].length]));
  const step = Math.ceil(places.length / MOST_CHARACTERS);
  return places.filter((_, at) => at % step === 0).flatMap((place) => lineBoxes(...place).slice(0, 1));
}

// A chart lays empty shapes and canvases over its text, to catch the pointer.
function paintsNothing(element) {
  const style = getComputedStyle(element);
  const isClear = (colour) => colour === "none" || (colour.startsWith("rgb") && !colourOf(colour).alpha);
  if (element instanceof SVGGeometryElement) return (isClear(style.fill) || style.fillOpacity === "0") && (isClear(style.stroke) || !parseFloat(style.strokeWidth));
  return element instanceof SVGSVGElement && isClear(style.backgroundColor) && style.backgroundImage === "none";
}

// The one colour that fills the element's text, if it has one.
function inkOf(element, style) {
  if (element instanceof HTMLElement) return parseFloat(style.webkitTextStrokeWidth) ? null : style.webkitTextFillColor;
  return element instanceof SVGTextContentElement && style.fill.startsWith("rgb") && style.fillOpacity === "1" && style.stroke === "none" ? style.fill : null;
}

// Scrolls to the first of the elements, and describes those that are then wholly on the screen.
studio.glyphsOnScreen = (wanted) => {
  const fits = (box) => box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
  if (!fits(handles[wanted[0]].getBoundingClientRect())) handles[wanted[0]].scrollIntoView({ block: "center", behavior: "instant" });
  const restore = addStyle("*, ::before, ::after { pointer-events: auto !important }");
  const tried = wanted.filter((handle) => handle === wanted[0] || fits(handles[handle].getBoundingClientRect()));
  const texts = tried.flatMap((handle) => {
    const element = handles[handle];
    const style = getComputedStyle(element);
    const boxes = characterBoxes(element).filter(fits);
    const layers = [...lineage(element)].map((it) => getComputedStyle(it));
    const isPlain = inkOf(element, style) && layers.every((it) => it.opacity === "1" && it.filter === "none" && it.mixBlendMode === "normal" && it.backgroundClip !== "text");
    if (!boxes.length) return [];
    // Whatever lies over the text changes its colour too.
    const topmostAt = (box) => element.getRootNode().elementsFromPoint(box.x + box.width / 2, box.y + box.height / 2).find((it) => !paintsNothing(it));
    if (![boxes[0], boxes.at(-1)].every((box) => topmostAt(box) === element)) return [];
    const { red, green, blue, alpha } = colourOf(inkOf(element, style) ?? style.color);
    const points = parseFloat(style.fontSize) * 0.75;
    const isLarge = points >= 18 || (points >= 14 && style.fontWeight >= 700);
    return { handle, isPlain: Boolean(isPlain), isDrawing: element instanceof SVGElement, colour: [red, green, blue], alpha, required: isLarge ? 3 : 4.5, boxes: boxes.map((it) => [it.left, it.top, it.right, it.bottom].map(Math.round)) };
  });
  restore();
  return { texts, tried };
};

studio.scrollBack = () => scrollTo({ left: 0, top: 0, behavior: "instant" });
studio.hideText = () => void (showText = addStyle("* { transition: none !important; -webkit-text-fill-color: transparent !important; text-decoration-color: transparent !important } text, tspan { fill: transparent !important }"));
studio.showText = () => showText();
