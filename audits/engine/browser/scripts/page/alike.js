// A layout comes back on each page, and most of a page in each of its variants. Here each element gets a key, which two
// elements share only if the same declarations reach them, so that what follows from those is worked out once.
const MOST_KEYS = 50_000;
const SELECTOR_TOKEN = /\\.|"(?:\\.|[^"\\])*"|::|[^]/g;
// A sibling, a child or a state: what a selector can ask beyond the tags and attributes of an element and its ancestors.
const LOOKS_AROUND = /[+~]|(?<!:):(?!:|(not|is|where|root|hover|active|link|visited|any-link|focus(-visible|-within)?)(?![\w-]))/;
// Focus, and what the browser's own sheet asks.
const ALWAYS_ASKED = [":focus", ":focus-visible", ":focus-within", ":disabled", ":checked", ":dir(rtl)", "summary:first-of-type"];
const BY_POSITION = /sibling-(index|count)\(|random\(|animation-timeline: (?!auto)|\dcq/;

const keys = new Map();
const resultsByKey = new Map();
const contextsBySelector = new Map();
const sheetKeys = new WeakMap();
let sheetsSeen = 0;
// The page as it stands, for as long as `whileUnchanged` runs.
let standing = null;

const keyOf = (text) => keys.get(text) ?? keys.set(text, keys.size).get(text);
const resultsFor = (key) => resultsByKey.get(key) ?? resultsByKey.set(key, {}).get(key);

// `work` must leave the page as it is. Only a template is sure to: it has no scripts, frames or shadow roots.
async function whileUnchanged(work) {
  if (keys.size > MOST_KEYS) for (const it of [keys, resultsByKey, contextsBySelector]) it.clear();
  standing = inspected.isTemplate ? {} : null;
  try {
    return await work();
  } finally {
    standing = null;
  }
}

// Null if styles may depend on more than a key holds. Autofocus can come at any frame.
function standingPage() {
  if (standing && standing.focused !== document.activeElement) {
    standing = { focused: document.activeElement, contexts: contextsOnPage(), styleKeys: new Map() };
  }
  return standing?.contexts ? standing : null;
}

// Those in a list of selectors that look around, each without its pseudo-element.
function contextsIn(list) {
  const parts = [""];
  let [depth, isCut] = [0, false];
  for (const token of list.match(SELECTOR_TOKEN)) {
    depth += "([".includes(token) - ")]".includes(token);
    const [endsPart, endsElement] = [!depth && token === ",", !depth && token === "::"];
    if (endsPart) parts.push("");
    else if (!isCut) parts[parts.length - 1] += endsElement ? ":is(*)" : token;
    isCut = endsElement || (isCut && !endsPart);
  }
  return parts.filter((it) => LOOKS_AROUND.test(masked(it).replace(/"[^"]*"|~=/g, "")));
}

// By element, the selectors that look around and match it.
function contextsOnPage() {
  const rules = rulesForPage().filter(isInForce);
  if (rules.some((rule) => rule.isEnclosed) || stylesMention(BY_POSITION)) return null;
  const selectors = rules.flatMap(({ selectorText: list }) => contextsBySelector.get(list) ?? contextsBySelector.set(list, contextsIn(list)).get(list));
  const contexts = new Map();
  try {
    for (const selector of new Set([...ALWAYS_ASKED, ...selectors])) {
      for (const element of document.querySelectorAll(selector)) contexts.set(element, [...(contexts.get(element) ?? []), keyOf(selector)]);
    }
  } catch {
    return null;
  }
  return contexts;
}

function keyOfSheetsAndMedia() {
  const sheets = [...document.styleSheets, ...document.adoptedStyleSheets].map((it) => it.ourText ?? sheetKeys.get(it) ?? sheetKeys.set(it, ++sheetsSeen).get(it));
  const media = ["(prefers-color-scheme: dark)", "(forced-colors: active)"].map((it) => matchMedia(it).matches);
  return keyOf(JSON.stringify([sheets, media, innerWidth, innerHeight, document.querySelector("meta[name=color-scheme i]")?.content]));
}

// Elements with the same key get the same declarations, and so do their ancestors and pseudo-elements.
function styleKeyOf(element) {
  const { styleKeys, contexts } = standing;
  if (!styleKeys.has(element)) {
    const around = element.parentElement ? styleKeyOf(element.parentElement) : keyOfSheetsAndMedia();
    const attributes = element.getAttributeNames().map((name) => (name === NODE ? 0 : [name, element.getAttribute(name)]));
    styleKeys.set(element, keyOf(JSON.stringify([around, element.localName, attributes, contexts.get(element)?.sort()])));
  }
  return styleKeys.get(element);
}

// For what follows from the declarations alone. The result must hold no element.
function rememberedByStyle(element, name, work) {
  return standingPage() ? keptIn(resultsFor(styleKeyOf(element)), name, work) : remembered(element, name, work);
}
