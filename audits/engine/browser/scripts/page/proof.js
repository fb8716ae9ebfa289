// Records what the proof of a fix compares. Sizes and spacing show in the boxes, so they are not among the properties.
const LOOK_PROPERTIES = [
  "color", "background-color", "background-image", "opacity", "visibility", "position", "float", "z-index",
  "font-family", "font-size", "font-weight", "font-style", "text-decoration-line", "text-transform", "text-align",
  "border-width", "border-radius", "box-shadow", "list-style-type", "pointer-events",
];
const MAY_HAVE_NAME = `${FOCUSABLE}, [role], [aria-label], [aria-labelledby], img, iframe, fieldset, h1, h2, h3, h4, h5, h6`;
const IS_STATE = /^(aria-(?!label|hidden)|(required|disabled|readonly|checked|lang|href|autocomplete|scope)$)/;
const STATE_CLASS = /^([.#]?[a-z][\w-]*)\.[\w-]+$/i;
const NOT_RENDERED = "head, head *, script, style, link, meta, template, noscript";

studio.classesAndIds = () => [
  ...new Set([...document.querySelectorAll("[class], [id]")].flatMap((it) => [`#${it.getAttribute("id")}`, ...[...it.classList].map((name) => `.${name}`)])),
];

// An endless animation, as of a spinner, would be at another point in each snapshot.
async function holdStill() {
  await comeToRest();
  for (const animation of document.getAnimations().filter((it) => it.effect?.getTiming().iterations === Infinity && it.timeline === document.timeline)) {
    animation.pause();
    animation.currentTime = 0;
  }
}

studio.snapshot = async (selectors) => {
  matched = new WeakMap();
  renameFieldsThatHideMembers();
  await holdStill();
  const elements = [...document.querySelectorAll(`:not(${NOT_RENDERED})`)];
  const places = new Map(elements.map((element, at) => [element, at]));
  const matches = Object.fromEntries(selectors.map((it) => [it, matchesOf(it, places)]).filter(([, found]) => found.length));
  const looks = new Map();
  const atRest = new Map();
  const later = laterFills();
  for (const element of elements) atRest.set(element, stateOf(element, atRest.get(element.parentElement), looks, later.get(element) ?? []));
  const reactions = Object.fromEntries(Object.keys(INTERACTIONS).map((name) => [name, reactionsTo(name, elements, atRest, looks)]));

  // Closed dialogs and menus have boxes and names only once they are shown.
  revealed = new Map();
  reveal();
  await holdStill();
  axe.setup();
  try {
    const nodes = elements.map((element) => {
      const { look, inline, isInline, isExposed, takesFocus, states, backdrop, laterBackdrops } = atRest.get(element);
      const { left, top, width, height } = element.getBoundingClientRect();
      const box = width || height ? [left + scrollX, top + scrollY, width, height] : [0, 0, 0, 0];
      const parent = places.get(element.parentElement) ?? null;
      return [numberOf(element), parent, element.localName, look, inline, isInline, isExposed, takesFocus, states, backdrop, laterBackdrops, box, ...announced(element)];
    });
    const report = { nodes, looks: [...looks.keys()].map((it) => JSON.parse(it)), texts: textRuns(places), matches, reactions };
    return JSON.stringify(report, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
  } finally {
    axe.teardown();
  }
};

// The elements that look different in a state. All are put in it at once, since each shows only its own and its ancestors'.
function reactionsTo(name, elements, atRest, looks) {
  const [pattern] = INTERACTIONS[name];
  const rules = rulesUnder(pattern);
  const styled = new Set(selectedUnder(pattern, rules));
  if (!styled.size) return [];
  const leave = enterState(name, rules, name === "hover" ? elements : elements.filter((it) => atRest.get(it).takesFocus));
  const inState = new Map();
  const reactions = elements.flatMap((element, at) => {
    const parent = element.parentElement;
    if (!styled.has(element) && !inState.has(parent)) return [];
    const [was, now] = [atRest.get(element), stateOf(element, inState.get(parent) ?? atRest.get(parent), looks, [])];
    if (was.look === now.look && was.backdrop === now.backdrop) return [];
    inState.set(element, now);
    return [[at, now.look, now.backdrop, styled.has(element)]];
  });
  leave();
  return reactions;
}

function matchesOf(selector, places) {
  try {
    return [...document.querySelectorAll(selector)].flatMap((it) => places.get(it) ?? []);
  } catch {
    return []; // It was read from text, and may be no selector at all.
  }
}

// The backgrounds that an element gets once a script adds a class, as a bar does from `.bar.scrolled`.
function laterFills() {
  const fills = new Map();
  for (const rule of allSheetFacts().flatMap((it) => it.rules)) {
    const stem = STATE_CLASS.exec(rule.selectorText)?.[1];
    if (!stem || !rule.style.backgroundColor || rule.style.color) continue;
    for (const element of document.querySelectorAll(stem)) fills.set(element, [...(fills.get(element) ?? []), rule.style.backgroundColor]);
  }
  return fills;
}

// A border that has the colour of the element's text or background is meant to follow it.
function ownBorderColour(computed) {
  const sides = ["Top", "Right", "Bottom", "Left"].filter((it) => computed[`border${it}Width`] !== "0px");
  return sides.map((it) => computed[`border${it}Color`]).find((it) => it !== computed.color && it !== computed.backgroundColor) ?? "";
}

function stateOf(element, parent, looks, later) {
  const computed = getComputedStyle(element);
  const values = Object.fromEntries(LOOK_PROPERTIES.map((name) => [name, computed.getPropertyValue(name)]));
  const isDisplayed = computed.display !== "none";
  const look = JSON.stringify({ ...values, "border-color": ownBorderColour(computed), display: isDisplayed ? "shown" : "none" });
  if (!looks.has(look)) looks.set(look, looks.size);
  const fill = values["background-color"];
  return {
    look: looks.get(look),
    inline: [...(inlineStyleOf(element) ?? [])],
    isInline: computed.display === "inline",
    isExposed: (parent?.isExposed ?? true) && element.getAttribute("aria-hidden") !== "true",
    takesFocus: element.matches(FOCUSABLE) && element.tabIndex >= 0,
    states: element.getAttributeNames().filter((it) => IS_STATE.test(it)).sort().map((it) => `${it}=${element.getAttribute(it)}`).join(" "),
    backdrop: fill === "rgba(0, 0, 0, 0)" ? (parent?.backdrop ?? "white") : fill,
    laterBackdrops: fill === "rgba(0, 0, 0, 0)" ? [...later, ...(parent?.laterBackdrops ?? [])] : later,
  };
}

// Its role, its name, its visible text and the number of its labels.
function announced(element) {
  const role = aria.getRole(element) ?? "";
  if (!element.matches(MAY_HAVE_NAME)) return [role, "", "", 0];
  return [role, names.accessibleText(element), element.matches(FOCUSABLE) ? names.sanitize(element.textContent).slice(0, 200) : "", element.labels?.length ?? 0];
}

function textRuns(places) {
  const runs = [];
  const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    if (data.trim() && places.has(parentElement)) runs.push([names.sanitize(data), places.get(parentElement)]);
  }
  return runs;
}
