// A rule about how an element looks sees only its styles, its text and the boxes that touch it. Where all of those
// come back, as in a layout's next page or a page's next variant, so does the verdict.
const ROW_HEIGHT = 100;
const MOST_ROWS = 50; // a taller box is tried against every place
const OUTCOMES = ["passes", "violations", "incomplete"];

const boxOf = (element) => remembered(element, "outline", () => element.getBoundingClientRect());
const touches = (a, b) => a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
const rowsOf = ({ top, bottom }) => [Math.floor(top / ROW_HEIGHT), Math.floor(bottom / ROW_HEIGHT)];
const precedes = (first, second) => Boolean(first.compareDocumentPosition(second) & Node.DOCUMENT_POSITION_FOLLOWING);
const inPageOrder = (a, b) => (precedes(a, b) ? -1 : 1);

// The elements that match `selector` and whose boxes touch `area`.
function elementsAt(area, selector = "*") {
  const byRow = remembered(document, `rows ${selector}`, () => {
    const rows = new Map();
    for (const element of document.querySelectorAll(selector)) {
      const box = boxOf(element);
      const [first, last] = rowsOf(box);
      const add = (row) => (rows.get(row) ?? rows.set(row, []).get(row)).push([element, box]);
      if (last - first > MOST_ROWS) add(null);
      else if (box.width || box.height) for (let row = first; row <= last; row++) add(row);
    }
    return rows;
  });
  const [first, last] = rowsOf(area);
  const rows = last - first > MOST_ROWS ? [...byRow.keys()] : [null, ...Array.from({ length: last - first + 1 }, (_, at) => first + at)];
  const found = new Set();
  for (const row of rows) for (const [element, box] of byRow.get(row) ?? []) if (touches(box, area)) found.add(element);
  return [...found];
}

const textRange = new Range();
const ownText = (element) => [...element.childNodes].filter((it) => it.nodeType === Node.TEXT_NODE && it.data.trim());
const linesOf = (element) => remembered(element, "lines", () => ownText(element).flatMap((it) => (textRange.selectNodeContents(it), [...textRange.getClientRects()])));

const mayScroll = (element) => rememberedByStyle(element, "may scroll", () => /auto|scroll/.test(getComputedStyle(element).overflow));
const scrolls = (element) => mayScroll(element) && remembered(element, "scrolls", () => axe.utils.getScroll(element));

// The controls that it names. Their being disabled excuses its colours.
function controlsNamedBy(element) {
  const label = element.closest("label");
  const labelled = remembered(document, "labelled", () => [...document.querySelectorAll("[aria-labelledby]")]);
  const isNamed = (control) => control.getAttribute("aria-labelledby").split(/\s+/).some((id) => id && element.closest(`#${CSS.escape(id)}`));
  return [...labelled.filter(isNamed), ...(label ? [document.getElementById(label.htmlFor), ...label.querySelectorAll("input, select, textarea")] : [])].filter(Boolean);
}

// Its key, and the elements that the key describes. Null where axe looks further: under a dialog, or in a box that scrolls.
function placeOf(element) {
  if (remembered(document, "dialog", () => document.querySelector("dialog[open]"))) return null;
  const own = [boxOf(element), ...linesOf(element)];
  const edge = (name, pick) => own.reduce((most, it) => pick(most, it[name]), own[0][name]);
  const area = { left: Math.floor(edge("left", Math.min)), top: Math.floor(edge("top", Math.min)), right: edge("right", Math.max), bottom: edge("bottom", Math.max) };
  const around = new Set();
  for (let it of [element, ...elementsAt(area)]) for (; it && !around.has(it); it = it.parentElement) around.add(it);
  const elements = [...around].sort(inPageOrder);
  if (elements.some(scrolls)) return null;
  // How far a box reaches beyond the area makes no difference.
  const clamped = (value, least, most) => Math.min(Math.max(value, least - 1), most + 1) - least;
  const within = (box) => `${clamped(box.left, area.left, area.right)} ${clamped(box.right, area.left, area.right)} ${clamped(box.top, area.top, area.bottom)} ${clamped(box.bottom, area.top, area.bottom)}`;
  const boxes = elements.map((it) => `${styleKeyOf(it)}:${remembered(it, "fragments", () => [...it.getClientRects()]).map(within)}`);
  const texts = [...element.childNodes].map((it) => (element.matches("select") ? it.textContent : it.data ?? 0));
  const screen = [within({ left: 0, top: 0, right: innerWidth, bottom: innerHeight }), scrollX, scrollY];
  return { elements, key: keyOf(JSON.stringify([elements.indexOf(element), boxes, own.map(within), texts, screen, controlsNamedBy(element).map(styleKeyOf)])) };
}

// Splits a rule's suspects into those that axe has to judge, and those whose place it has judged before.
class VerdictsByPlace {
  constructor(id, suspects) {
    this.id = id;
    this.places = new Map(suspects.map((it) => [it, placeOf(it)]));
    this.due = new Set(suspects.filter((it) => !this.verdictOn(it)));
  }

  verdictOn(element) {
    const place = this.places.get(element);
    return place && resultsFor(place.key)[this.id];
  }

  // Notes what axe found of those that were due, and adds the others to its result.
  complete(result) {
    const known = [...this.places.keys()].filter((it) => !this.due.has(it)).map((it) => [it, this.verdictOn(it)]);
    const found = new Map(OUTCOMES.flatMap((outcome) => result[outcome].map((it) => [it.node.element, { ...it, outcome }])));
    for (const element of result.error ? [] : this.due) {
      const place = this.places.get(element);
      const verdict = place && (found.has(element) ? withRelated(found.get(element), (it) => place.elements.indexOf(it.element)) : {});
      if (verdict && !verdict.any?.some((it) => it.relatedNodes.includes(-1))) resultsFor(place.key)[this.id] = verdict;
    }
    for (const [element, verdict] of known.filter(([, it]) => it.outcome)) {
      result[verdict.outcome].push({ ...withRelated(verdict, (at) => ({ element: this.places.get(element).elements[at] })), node: { element } });
    }
    for (const outcome of OUTCOMES) result[outcome].sort((a, b) => inPageOrder(a.node.element, b.node.element));
  }
}

// A copy of one element's checks, which holds the page's elements only as `convert` gives them.
function withRelated({ outcome, any }, convert) {
  return { outcome, all: [], none: [], any: any.map((it) => ({ ...it, data: { ...it.data }, relatedNodes: (it.relatedNodes ?? []).map(convert) })) };
}
