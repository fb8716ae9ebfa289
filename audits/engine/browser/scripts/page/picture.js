// Outlines an element, and gives the part of the page that shows it in its surroundings.
const PICTURE = { margin: 48, minWidth: 560, minHeight: 140, maxWidth: 960, maxHeight: 480 };
const STAND_IN = /zq[tm][0-9a-f]{8}qz/g;
let removeOutline = () => {};

studio.handleOf = (number) => handles.push(document.querySelector(`[${NODE}="${number}"]`)) - 1;

studio.frame = (handle) => {
  const element = handles[handle];
  if (!element?.isConnected || element === document.documentElement) return null;
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  const box = element.getBoundingClientRect();
  if (!box.width && !box.height) return null;

  const outline = document.createElement("div");
  outline.popover = "manual";
  outline.style.cssText = `all: initial; position: fixed; left: ${box.left - 4}px; top: ${box.top - 4}px;
    width: ${box.width + 4}px; height: ${box.height + 4}px; border: 2px solid #d1242f; border-radius: 3px;
    box-shadow: 0 0 0 2px #fff; pointer-events: none`;
  document.documentElement.append(outline);
  outline.showPopover();
  const restoreText = maskStandIns();
  removeOutline = () => (outline.remove(), restoreText());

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

// A stand-in for an unknown value would mean nothing in a picture.
function maskStandIns() {
  const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
  const originals = new Map();
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (UNKNOWN.test(node.data) && node.parentElement.localName !== "style") {
      originals.set(node, node.data);
      node.data = node.data.replace(STAND_IN, "‹dynamic text›");
    }
  }
  return () => originals.forEach((data, node) => (node.data = data));
}
