// Outlines an element, and gives the part of the page that shows it in its surroundings.
const PICTURE = { margin: 48, minWidth: 560, minHeight: 140, maxWidth: 960, maxHeight: 480 };
const STAND_IN = /zq[tm][0-9a-f]{8}qz/g;
let removeOutline = () => {};

studio.handleOf = (number) => handles.push(document.querySelector(`[${NODE}="${number}"]`)) - 1;

studio.frame = (handle) => {
  const element = handles[handle];
  if (!element?.isConnected || element === document.documentElement) return null;
  const restoreText = maskStandIns();
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  const box = element.getBoundingClientRect();
  if (!box.width && !box.height) {
    restoreText();
    return null;
  }

  const outline = document.createElement("div");
  outline.popover = "manual";
  outline.style.cssText = `all: initial; position: fixed; left: ${box.left - 4}px; top: ${box.top - 4}px;
    width: ${box.width + 4}px; height: ${box.height + 4}px; border: 2px solid #d1242f; border-radius: 3px;
    box-shadow: 0 0 0 2px #fff; pointer-events: none`;
  document.documentElement.append(outline);
  outline.showPopover();
  const showOthers = hideOtherRevealed(element);
  removeOutline = () => (outline.remove(), showOthers(), restoreText());

  const side = (start, size, view, least, most) => {
    const length = Math.min(view, most, Math.max(least, size + 2 * PICTURE.margin));
    const from = size + 2 * PICTURE.margin > length ? start - PICTURE.margin : start + (size - length) / 2;
    return [Math.round(Math.max(0, Math.min(view - length, from))), Math.round(length)];
  };
  const isImage = element.localName === "img"; // whoever describes it needs the image, not the page
  const [x, width] = side(box.left, box.width, innerWidth, isImage ? 0 : PICTURE.minWidth, PICTURE.maxWidth);
  const [y, height] = side(box.top, box.height, innerHeight, PICTURE.minHeight, PICTURE.maxHeight);
  return { x: x + scrollX, y: y + scrollY, width, height, scale: 1 };
};

studio.unframe = () => removeOutline();

// All hidden parts are shown at once, so another dialog may lie over the element's. Returns what shows them again.
function hideOtherRevealed(element) {
  const isRelated = (part) => [...lineage(element)].includes(part) || element.contains(part);
  const others = [...revealed.keys()].filter((it) => !isRelated(it) && /fixed|absolute/.test(getComputedStyle(it).position));
  const veils = others.map((it) => it.animate({ clipPath: "inset(50%)" }, { fill: "forwards" }));
  return () => veils.forEach((it) => it.cancel());
}

// A stand-in for an unknown value would mean nothing in a picture. Returns what puts them back.
function maskStandIns() {
  const texts = document.evaluate("//text()[local-name(..) != 'style'][contains(., 'qz')] | //input/@value | //@placeholder", document, null, XPathResult.UNORDERED_NODE_SNAPSHOT_TYPE);
  const nodes = Array.from({ length: texts.snapshotLength }, (_, at) => texts.snapshotItem(at));
  const originals = new Map(nodes.filter((it) => UNKNOWN.test(it.nodeValue)).map((it) => [it, it.nodeValue]));
  originals.forEach((text, node) => (node.nodeValue = text.replace(STAND_IN, "‹dynamic text›")));
  return () => originals.forEach((text, node) => (node.nodeValue = text));
}
