// Tells the values that the submitted styles declare from the browser's defaults, which stand in for missing CSS.
const COLOURED_BY_BROWSER = "a[href], button, input, select, textarea, mark, dialog";
const FILLED_BY_BROWSER = "button, input, select, textarea, mark, dialog";
let sheetFacts = new WeakMap();

function factsOf(sheet) {
  if (!sheetFacts.has(sheet)) {
    const facts = { rules: [], classes: new Set(), imports: [], text: "", turnsWithOrientation: false };
    collectRules(sheet, facts, true);
    sheetFacts.set(sheet, facts);
  }
  return sheetFacts.get(sheet);
}

function collectRules(parent, facts, applies) {
  let rules = [];
  try {
    rules = parent.cssRules ?? [];
  } catch {
    // A sheet that did not load has no readable rules.
  }
  for (const rule of rules) {
    if (rule.selectorText) {
      if (applies) facts.rules.push(rule);
      facts.text += `${rule.selectorText}{${rule.style.cssText}}`;
      for (const [, name] of rule.selectorText.matchAll(/\.((?:[\w-]|\\.)+)/g)) {
        facts.classes.add(name.replaceAll("\\", ""));
      }
    }
    if (rule.href) facts.imports.push(URL.parse(rule.href, rule.parentStyleSheet.href ?? document.baseURI)?.href ?? "");
    const media = rule.media?.mediaText;
    facts.text += media ? `@media ${media};` : "";
    facts.turnsWithOrientation ||= Boolean(media?.includes("orientation"));
    collectRules(rule.styleSheet ?? rule, facts, applies && (!media || matchMedia(media).matches));
  }
}

const allSheetFacts = () => [...document.styleSheets, ...document.adoptedStyleSheets].filter((it) => !it.isOurs).map(factsOf);

function fullSelector(rule) {
  let parent = rule.parentRule;
  while (parent && !parent.selectorText) parent = parent.parentRule;
  return parent ? rule.selectorText.replaceAll("&", `:is(${fullSelector(parent)})`) : rule.selectorText;
}

// An element needs one of these classes to match the selector. Null if it may match without any.
function classesNeededBy(selector) {
  if (selector.includes("\\")) return null;
  let plain = selector.toLowerCase().replace(/"[^"]*"/g, "").replace(/\[[^\]]*\]/g, ":");
  for (let before; before !== plain; ) [before, plain] = [plain, plain.replace(/\([^()]*\)/g, "")];
  const needed = plain.split(",").map((part) => /\.([^.#:&]+)/.exec(part.trim().split(/[\s>+~]/).at(-1))?.[1]);
  return needed.every(Boolean) ? needed : null;
}

// A framework's CSS has thousands of rules, and to try each on each element would take most of an audit's time.
function rulesThatMayMatch(element, facts) {
  facts.needs ??= facts.rules.map((rule) => classesNeededBy(rule.selectorText));
  const classes = new Set([...element.classList].map((name) => name.toLowerCase()));
  return facts.rules.filter((_, at) => facts.needs[at]?.some((name) => classes.has(name)) ?? true);
}

let matched = new WeakMap();

function declarationsOn(element) {
  if (!matched.has(element)) {
    const rules = allSheetFacts().flatMap((facts) => rulesThatMayMatch(element, facts));
    const applying = rules.filter((rule) => {
      try {
        return element.matches(fullSelector(rule));
      } catch {
        return false;
      }
    });
    matched.set(element, [inlineStyleOf(element), ...applying.map((rule) => rule.style)].filter(Boolean));
  }
  return matched.get(element);
}

// A custom property that nobody defines belongs to the missing CSS, whatever its fallback.
function declares(element, ...properties) {
  const computed = getComputedStyle(element);
  const isSettled = (value) =>
    value &&
    !/^(inherit|unset|initial|revert|transparent|none|auto|currentcolor)$/i.test(value) &&
    [...value.matchAll(/var\(\s*(--[\w-]+)/g)].every(([, name]) => computed.getPropertyValue(name));
  return declarationsOn(element).some((style) => properties.some((name) => isSettled(style.getPropertyValue(name))));
}

const hasUnresolvedClass = (element) =>
  [...element.classList].some((name) => !UNKNOWN.test(name) && !allSheetFacts().some((facts) => facts.classes.has(name)));

const unknownDeclarations = (element) => (element.getAttribute("style")?.split(";") ?? []).filter((it) => UNKNOWN.test(it));
const HARMLESS_DECLARATION = /^\s*(?!--|color|background|font|opacity|filter)[a-z-]+\s*:/i;

// Walks up to the element that sets a value. Missing CSS could step in at any unresolved class on the way.
function traceValue(element, isSource, setByBrowser, inlineProperty) {
  let [declared, varies] = [true, false];
  for (const current of lineage(element)) {
    const isFound = isSource(current);
    const isInline = isFound && inlineStyleOf(current)?.getPropertyValue(inlineProperty);
    const unknown = unknownDeclarations(current).filter((it) => !HARMLESS_DECLARATION.test(it));
    const isSetUnknown = unknown.some((it) => it.trim().startsWith(inlineProperty.split("-")[0]) || it.trim().startsWith("--"));
    // A component most often colours its own text. What it paints behind a colour of the page's own is left open.
    const isOpaque = current.hasAttribute(OPAQUE);
    if (isSetUnknown || (isOpaque && inlineProperty === "color")) return { declared: false, varies: true, isUnknown: true };
    if (isOpaque) return { declared: false, varies: true };
    varies ||= unknown.length > 0 || (UNKNOWN.test(current.getAttribute("class") ?? "") && !isInline);
    if (isFound) return { declared, varies };
    if (setByBrowser && current.matches(setByBrowser)) break;
    declared &&= !hasUnresolvedClass(current);
  }
  return { declared: false, varies };
}

// A box that is as wide as one glyph cuts its words off, and shows the glyph that CSS puts before them.
function isDrawnAsIcon(element) {
  const { overflowX, fontSize } = getComputedStyle(element);
  const isNarrow = element.clientWidth > 0 && element.clientWidth < 2.5 * parseFloat(fontSize);
  return overflowX !== "visible" && isNarrow && /^"[^"]/.test(getComputedStyle(element, "::before").content);
}

// A banner or a photo may lie between a text and the background around it, without being its ancestor.
function liesOverAnother(element) {
  const ground = [...lineage(element)].find((it) => getComputedStyle(it).backgroundColor !== "rgba(0, 0, 0, 0)") ?? document.body;
  const box = element.getBoundingClientRect();
  const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
  return [...ground.querySelectorAll("*")].some((other) => {
    if (element.compareDocumentPosition(other) !== Node.DOCUMENT_POSITION_PRECEDING) return false;
    const { left, right, top, bottom } = other.getBoundingClientRect();
    if (x <= left || x >= right || y <= top || y >= bottom) return false;
    return other.matches("img, video") || UNKNOWN.test(other.getAttribute("class")) || declares(other, "background", "background-color", "background-image");
  });
}

function declaredStyles(element) {
  const isFilled = (it) =>
    declares(it, "background-color", "background") && getComputedStyle(it).backgroundColor !== "rgba(0, 0, 0, 0)";
  const colour = traceValue(element, (it) => declares(it, "color"), COLOURED_BY_BROWSER, "color");
  const background = traceValue(element, isFilled, FILLED_BY_BROWSER, "background-color");
  const fontSize = traceValue(element, (it) => declares(it, "font-size", "font"), null, "font-size");
  const isPlainText = ![...lineage(element)].some((it) => hasUnresolvedClass(it) || /^H\d$/.test(it.tagName));
  return {
    colour: colour.declared,
    background: background.declared,
    fontSize: fontSize.declared || isPlainText,
    box: declares(element, "width", "inline-size") && declares(element, "height", "block-size"),
    resolved: ![...lineage(element)].some(hasUnresolvedClass),
    icon: isDrawnAsIcon(element),
    layered: inspected.isTemplate && liesOverAnother(element),
    varies: colour.varies || background.varies,
    unknownColours: Boolean(colour.isUnknown || background.isUnknown),
  };
}
