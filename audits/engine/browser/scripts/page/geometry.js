// Where things are, and what can be seen and reached.
const MOST_TAB_STOPS = 200;
const SHOWN = { visibilityProperty: true, opacityProperty: true };

function deepAll(selector, root = document) {
  const found = [...root.querySelectorAll(selector)];
  if (!inspected.runsScripts) return found;
  return found.concat([...root.querySelectorAll("*")].flatMap((it) => (it.shadowRoot ? deepAll(selector, it.shadowRoot) : [])));
}

function focusedElement() {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element === document.body ? null : element;
}

const isUndisplayed = (element) => getComputedStyle(element).display === "none";

const takesTab = (element) =>
  element.tabIndex >= 0 && !element.matches(":disabled") && !element.closest("[inert]") && element.checkVisibility({ visibilityProperty: true });

const tabRank = (element) => element.tabIndex || Number.MAX_SAFE_INTEGER;
const tabStops = () => deepAll(FOCUSABLE).filter(takesTab).sort((a, b) => tabRank(a) - tabRank(b)).slice(0, MOST_TAB_STOPS);

function* textNodes(root = document.body) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.data.trim() && !node.parentElement.closest("script, style, noscript, template, textarea, option")) yield node;
  }
}

function lineBoxes(node, start = 0, end = node.length) {
  const range = new Range();
  range.setStart(node, start);
  range.setEnd(node, end);
  return [...range.getClientRects()].filter((box) => box.width && box.height);
}

const overlapOf = (a, b) => ({
  left: Math.max(a.left, b.left), top: Math.max(a.top, b.top), right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom),
});
const hasArea = (box, least = 2) => box.right - box.left >= least && box.bottom - box.top >= least;

// Elements that the same rules style get one verdict, so only a few of each kind need trying.
const kindOf = (element) => [...lineage(element)].slice(0, 3).map((it) => `${it.localName}.${it.getAttribute("class")}.${it.getAttribute("style")}`).join();

// To finish one on an inherited property starts those of the children.
function finishTransitions(roundsLeft = 8) {
  const running = document.getAnimations().filter((it) => it instanceof CSSTransition);
  for (const transition of running) transition.finish();
  if (running.length && roundsLeft) finishTransitions(roundsLeft - 1);
}

// Returns what takes the style away again.
function addStyle(text) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  sheet.ourText = text;
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  finishTransitions();
  return () => {
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((it) => it !== sheet);
    finishTransitions();
  };
}

const colourOf = (text) => new axe.commons.color.Color().parseString(text || "transparent"); // what is inside a <video> has no styles

// The flat colour behind an element, or null where an image or a translucent layer leaves it open.
function colourBehind(element) {
  for (const layer of lineage(element)) {
    const style = getComputedStyle(layer);
    const colour = colourOf(style.backgroundColor);
    if (style.backgroundImage !== "none" || style.opacity !== "1" || (colour.alpha > 0 && colour.alpha < 1)) return null;
    if (colour.alpha === 1) return colour;
    if (/absolute|fixed/.test(style.position)) return null;
  }
  return /dark/.test(getComputedStyle(document.documentElement).colorScheme) ? null : colourOf("#fff");
}

const contrastOf = (colour, behind) => Math.floor(100 * axe.commons.color.getContrast(behind, colour)) / 100;
