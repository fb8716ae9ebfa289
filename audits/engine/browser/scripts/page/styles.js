// Tells for each element and property whether the files decide its value, or something that they do not show may.
const COLOURED_BY_BROWSER = "a[href], button, input, select, textarea, mark, dialog";
const FILLED_BY_BROWSER = "button, input, select, textarea, mark, dialog";
const STYLED = "data-a11y-styled"; // by a library, whose own CSS is not on the page
const FRAME = "html, body, main, :has(main)";
const HARMLESS_DECLARATION = /^\s*(?!--|color|background|font|opacity|filter)[a-z-]+\s*:/i;
const SETS_COLOURS = /[{;]\s*(color|background[\w-]*|opacity|filter|--[\w-]+):/;
const FILL = ["background-color", "background", "background-image"];
// CSS frameworks start from a light page, and name each class or variable that paints it otherwise for a colour or a part.
const NAMES_A_FILL = /(^|[-_])(bg|dark|black|inverse|primary|secondary|tertiary|accent|success|danger|error|warn(ing)?|info|red|green|blue|active|btn|button|badge|chip|tag|alert|toast|tooltip|hero|banner|navbar|toolbar|sidebar|carousel|overlay)(?![a-z])/i;
const RESOLVED_SHARE = 0.8;
const FEW_CLASSES = 5;

// What a library keeps unknown of an element: "" for its colour, "fill" for its background too, and null for nothing.
const libraryMark = (element) => (element.hasAttribute(STYLED) && !getComputedStyle(element).getPropertyValue("--a11y-described") ? element.getAttribute(STYLED) : null);

function valuesOn(element, properties) {
  const ofRules = rememberedByStyle(element, `values ${properties}`, () => rulesOn(element).flatMap((rule) => properties.map((name) => valueIn(rule, name))).filter(Boolean));
  const inline = inlineStyleOf(element);
  return inline?.length ? [...properties.map((name) => inline.getPropertyValue(name)).filter(Boolean), ...ofRules] : ofRules;
}

// A custom property that nobody defines belongs to the missing CSS, whatever its fallback.
function usesUndefined(element, value) {
  const computed = getComputedStyle(element);
  const isDefined = (name) => computed.getPropertyValue(name) || [...lineage(element)].some((it) => rulesOn(it).some((rule) => textOfRule(rule).includes(`${name}:`)));
  return [...value.matchAll(/var\(\s*(--[\w-]+)/g)].some(([, name]) => !isDefined(name));
}

const declares = (element, ...properties) => rememberedByStyle(element, `declares ${properties}`, () => hasSettledValue(element, properties));

function hasSettledValue(element, properties) {
  const computed = getComputedStyle(element);
  const resolved = (value) => value.replace(/^var\(\s*(--[\w-]+)\s*\)$/, (_, name) => computed.getPropertyValue(name));
  const isSettled = (value) => !/^(inherit|unset|initial|revert|transparent|none|auto|currentcolor|)$/i.test(resolved(value).trim()) && !usesUndefined(element, value);
  return valuesOn(element, properties).some(isSettled);
}

const isResolved = (name) => remembered(document, `resolved ${name}`, () => UNKNOWN.test(name) || remembered(document, "sheets", allSheetFacts).some((facts) => facts.classes.has(name)));
const hasUnresolvedClass = (element) => ![...element.classList].every(isResolved);

// Where the sheets at hand style the page and nearly all its classes, the few others are hooks for scripts or a widget's own.
const hasBaseStyles = () => remembered(document, "base", () => [document.documentElement, document.body].some((it) => it && declares(it, "color", "font-family", "font", ...FILL)));
const hasPageStyles = () => inspected.hasAppStyles || hasBaseStyles();
const isStyledByFiles = () =>
  remembered(document, "styled", () => {
    const classes = classesOnPage();
    return hasBaseStyles() && classes.length >= FEW_CLASSES && classes.filter(isResolved).length >= RESOLVED_SHARE * classes.length;
  });

// A class around the whole page picks a theme or names the page, and the page is also shown without it.
const unknownClasses = (element) => {
  const names = [...element.classList].filter((name) => UNKNOWN.test(name));
  return names.length && element.matches(FRAME) ? [] : names;
};

// `alert-{{ kind }}` may set a colour, and `col-{{ width }}` cannot: only classes that start and end that way count.
function mayRecolour(name) {
  const parts = name.toLowerCase().split(UNKNOWN);
  if (parts.every((it) => !it)) return true;
  const isLike = (it) => it.startsWith(parts[0]) && it.endsWith(parts.at(-1));
  return remembered(document, `class ${name}`, () => {
    const rules = allSheetFacts().flatMap((facts) => [...facts.byClass.keys()].filter(isLike).flatMap((it) => facts.byClass.get(it)));
    return rules.length ? rules.some((rule) => SETS_COLOURS.test(textOfRule(rule))) : !isStyledByFiles();
  });
}

const unknownDeclarations = (element) => (element.getAttribute("style")?.split(";") ?? []).filter((it) => UNKNOWN.test(it) && !HARMLESS_DECLARATION.test(it));

// Such as `var(--el-bg-color)` or `var(--mat-sys-surface)`.
const isPlainSurface = (value) => /^var\(--[\w-]*(surface|background|bg)[\w-]*\)$/.test(value) && !NAMES_A_FILL.test(value.replace("bg", ""));

// A script or a library gives a template the custom properties that no sheet has.
function isSetByUndefined(element, properties) {
  const isOpen = (value) => !/var\([^()]*,/.test(value) && usesUndefined(element, value) && !(properties === FILL && isPlainSurface(value));
  if (!valuesOn(element, properties).some(isOpen)) return false;
  const winner = winningDeclaration(element, properties);
  return winner?.owner !== element || isOpen(winner.value);
}

const isSetInline = (element, properties) => properties.some((it) => inlineStyleOf(element)?.getPropertyValue(it));
const hasOwnClass = (element) => element.classList.length > Number(element.getAttribute("data-a11y-added-classes"));

// Walks up to the `source`, the element that sets a value, and notes what could step in on the way.
function traceValue(element, properties, isSource, setByBrowser) {
  const trace = { source: null, component: null, isUnresolved: false, hasUnknownClass: false, varies: false, isUnknown: false };
  for (const current of lineage(element)) {
    const isFound = isSource(current);
    const unknown = unknownDeclarations(current);
    const classes = (isFound && inlineStyleOf(current)?.getPropertyValue(properties[0])) || current.hasAttribute("data-a11y-colours-inline") ? [] : unknownClasses(current);
    const isUndefined = inspected.isTemplate && rememberedByStyle(current, `undefined ${properties}`, () => isSetByUndefined(current, properties));
    trace.isUnknown ||= isUndefined || unknown.some((it) => it.trim().startsWith(properties[0].split("-")[0]) || it.trim().startsWith("--"));
    trace.hasUnknownClass ||= unknown.length > 0 || classes.length > 0;
    trace.varies ||= unknown.length > 0 || classes.some(mayRecolour);
    // A library's class beats a rule for every link or button.
    const isComponent = current.hasAttribute(OPAQUE) || (libraryMark(current) !== null && !(isFound && (isSetInline(current, properties) || current.matches(`[${STYLED}=surface]`) || hasOwnClass(current))));
    if (isComponent) trace.component ??= current;
    if (isComponent && libraryMark(current)) trace.isUnknown = true;
    if (isFound) return { ...trace, source: current };
    const unresolved = [...current.classList].filter((name) => !isResolved(name));
    const isAboutFill = properties === FILL && inspected.hasAppStyles;
    trace.isUnresolved ||= isAboutFill ? unresolved.some((name) => NAMES_A_FILL.test(name)) : unresolved.length > 0 && !isStyledByFiles();
    if (setByBrowser?.(current)) break;
  }
  return trace;
}

const traceColour = (element) =>
  traceValue(element, ["color"], (it) => declares(it, "color"), (it) => it.matches(COLOURED_BY_BROWSER) && !valuesOn(it, ["color"]).length);
const traceFill = (element) => traceValue(element, FILL, (it) => isPainted(it) && declares(it, ...FILL), (it) => it.matches(FILLED_BY_BROWSER) && isPainted(it));

// A box that is as wide as one glyph cuts its words off, and shows the glyph that CSS puts before them.
function isDrawnAsIcon(element) {
  const { overflowX, fontSize, fontFamily } = getComputedStyle(element);
  const isNarrow = element.clientWidth > 0 && element.clientWidth < 2.5 * parseFloat(fontSize);
  return /^[^,]*\b(icons?|symbols)\b/i.test(fontFamily) || (overflowX !== "visible" && isNarrow && /^"[^"]/.test(getComputedStyle(element, "::before").content));
}

// Such text passes or fails in colours that are not its own.
function hasTextInUnknownColours() {
  if (!document.querySelector(`[${STYLED}]`)) return false;
  const isUnknown = (element) => [traceColour(element), traceFill(element)].some((it, isFill) => it.isUnknown || (!isFill && it.component?.hasAttribute(STYLED)));
  return Boolean(document.querySelector(`:is(input, textarea, select, [role=combobox])[${STYLED}]`)) || [...textNodes(document.body)].some((node) => isUnknown(node.parentElement));
}

function declaredStyles(element) {
  const [colour, fill] = [traceColour(element), traceFill(element)];
  const fontSize = traceValue(element, ["font-size"], (it) => declares(it, "font-size", "font"));
  const isDeclared = (trace) => Boolean(trace.source) && !trace.isUnresolved && !trace.component;
  const resolved = isStyledByFiles() || ![...lineage(element)].some(hasUnresolvedClass);
  const ground = groundOf(element, fill);
  return {
    colour: isDeclared(colour),
    background: isDeclared(fill),
    fontSize: isDeclared(fontSize) || (resolved && !element.closest("h1, h2, h3, h4, h5, h6")),
    box: declares(element, "width", "inline-size") && declares(element, "height", "block-size"),
    resolved,
    settled: hasPageStyles() && !colour.isUnresolved && !fill.isUnresolved,
    inactive: getComputedStyle(element).cursor === "not-allowed",
    icon: isDrawnAsIcon(element),
    layered: inspected.isTemplate && liesOverAnother(element),
    decorated: isDecorated(element),
    ground,
    neighbours: ground === "painted" ? null : neighboursOf(ground === "page" ? document.body : fill.component),
    inheritsColour: !inspected.isPage && (!colour.source || colour.source.matches("html, body")),
    varies: [colour, fill].some((it) => it.hasUnknownClass || it.component),
    // Where the background is only assumed, an unknown class further out adds little to what is unknown anyway.
    coloursVary: colour.varies || (fill.varies && !(ground === "page" && !inspected.isPage)),
    // A component most often colours its own text.
    unknownColours: colour.isUnknown || fill.isUnknown || Boolean(colour.component),
  };
}
