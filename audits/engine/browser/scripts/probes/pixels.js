// Where each character is, so that Python can read what is behind it from a screenshot.
const MOST_CHARACTERS = 200;
let showText = () => {};

const ownText = (element) => [...element.childNodes].filter((it) => it.nodeType === Node.TEXT_NODE && it.data.trim());

function characterBoxes(element) {
  const places = ownText(element).flatMap((node) => [...node.data.matchAll(/[\p{L}\p{N}]/gu)].map((found) => [node, found.index, found.index + found[0].length]));
  const step = Math.ceil(places.length / MOST_CHARACTERS);
  return places.filter((_, at) => at % step === 0).flatMap((place) => lineBoxes(...place).slice(0, 1));
}

// Scrolls to the first of the elements, and describes those that are then wholly on the screen.
studio.glyphsOnScreen = (wanted) => {
  const fits = (box) => box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
  if (!fits(handles[wanted[0]].getBoundingClientRect())) handles[wanted[0]].scrollIntoView({ block: "center" });
  const restore = addStyle("*, ::before, ::after { pointer-events: auto !important }");
  const texts = wanted.flatMap((handle) => {
    const element = handles[handle];
    const style = getComputedStyle(element);
    const boxes = characterBoxes(element).filter(fits);
    const layers = [...lineage(element)].map((it) => getComputedStyle(it));
    const isPlain = !parseFloat(style.webkitTextStrokeWidth) && layers.every((it) => it.opacity === "1" && it.filter === "none" && it.mixBlendMode === "normal" && it.backgroundClip !== "text");
    if (!boxes.length || !isPlain || !(element instanceof HTMLElement) || (handle !== wanted[0] && !fits(element.getBoundingClientRect()))) return [];
    // Whatever lies over the text changes its colour too.
    if (![boxes[0], boxes.at(-1)].every((it) => element.getRootNode().elementFromPoint(it.x + it.width / 2, it.y + it.height / 2) === element)) return [];
    const { red, green, blue, alpha } = colourOf(style.webkitTextFillColor);
    const points = parseFloat(style.fontSize) * 0.75;
    const isLarge = points >= 18 || (points >= 14 && style.fontWeight >= 700);
    return { handle, colour: [red, green, blue], alpha, required: isLarge ? 3 : 4.5, boxes: boxes.map((it) => [it.left, it.top, it.right, it.bottom].map(Math.round)) };
  });
  restore();
  return texts;
};

studio.hideText = () => void (showText = addStyle("* { -webkit-text-fill-color: transparent !important; text-decoration-color: transparent !important }"));
studio.showText = () => showText();
