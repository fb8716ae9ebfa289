// Reads each stylesheet once, and indexes its rules by class. A built sheet has thousands, of which a page uses few.
const ESCAPE = /\\(?:([0-9a-f]{1,6}) ?|(.))/gi;
const PRIVATE_USE = 0xe000;
let sheetFacts = new WeakMap();
let mediaMatches = new Map();
// What was worked out for an element, or for the document, since the page last changed.
let matched = new WeakMap();

function remembered(key, name, work) {
  if (!matched.has(key)) matched.set(key, {});
  return keptIn(matched.get(key), name, work);
}

function keptIn(known, name, work) {
  if (!(name in known)) known[name] = work();
  return known[name];
}

// An escaped character, as in `.md\:flex`, is moved out of ASCII while the selector is taken apart.
function masked(selector) {
  return selector.replace(ESCAPE, (_, hex, plain) => {
    const code = hex ? parseInt(hex, 16) : plain.charCodeAt(0);
    return String.fromCodePoint(code < 128 ? PRIVATE_USE + code : code);
  });
}
const unmasked = (name) => name.replace(/[\ue000-\ue07f]/g, (it) => String.fromCharCode(it.charCodeAt(0) - PRIVATE_USE));
const classesIn = (selector) => [...selector.matchAll(/\.([\w\u0080-\uffff-]+)/g)].map((found) => unmasked(found[1]));

// The class, else the id, else the tag that the last step of a selector asks for. `marksOf` gives an element's.
function markNeededBy(step) {
  const name = classesIn(step).at(-1);
  if (name || step.includes("&")) return name && `.${name}`;
  return unmasked(step.match(/#[\w\u0080-\uffff-]+/)?.[0] ?? step.match(/^[\w\u0080-\uffff-]+(?=:|$)/)?.[0] ?? "");
}
const marksOf = (element) => [element.localName, `#${element.getAttribute("id")}`, ...[...element.classList].map((it) => `.${it}`)].map((it) => it.toLowerCase());

// To match, the element needs one of the `own` classes and one of the `marks`, and the page one of the classes in
// `anywhere`. Null if it needs none.
function needsOf(selector, parent) {
  let plain = selector.replace(/"[^"]*"/g, "").replace(/\[[^\]]*\]/g, ":");
  for (let before; before !== plain; ) [before, plain] = [plain, plain.replace(/\([^()]*\)/g, "")];
  const needed = (parts, nameIn, inherited) => {
    const names = parts.map((part) => nameIn(part)?.toLowerCase() || (part.includes("&") ? inherited : null));
    return names.every(Boolean) ? names.flat() : null;
  };
  const parts = plain.split(",");
  const [steps, lastClass] = [parts.map((part) => part.trim().split(/[\s>+~]/).at(-1)), (part) => classesIn(part).at(-1)];
  return { own: needed(steps, lastClass, parent?.own), marks: needed(steps, markNeededBy, parent?.marks), anywhere: needed(parts, lastClass, parent?.anywhere) };
}

function factsOf(sheet) {
  if (!sheetFacts.has(sheet)) {
    const facts = {
      all: [], byClass: new Map(), classless: [], classes: new Set(), imports: [], turnsWithOrientation: false,
      get rules() { return this.all.filter(isInForce); },
    };
    collectRules(sheet, facts, null, sheet.media.mediaText ? [sheet.media.mediaText] : []);
    sheetFacts.set(sheet, facts);
  }
  return sheetFacts.get(sheet);
}

// A rule is kept with its whole selector, so a nested one is like any other. `source` is the rule that has the selector.
// `isEnclosed` if a container query or a scope also decides where it applies.
function collectRules(parent, facts, around, media, isEnclosed = false) {
  let rules = [];
  try {
    rules = parent.cssRules ?? [];
  } catch {
    // A sheet that did not load has no readable rules.
  }
  for (const rule of rules) {
    if (rule instanceof CSSSupportsRule && !CSS.supports(rule.conditionText)) continue;
    let selected = around;
    if (rule.selectorText) {
      const selector = masked(rule.selectorText);
      const selectorText = around ? rule.selectorText.replace(/(?<!\\)&/g, () => `:is(${around.selectorText})`) : rule.selectorText;
      selected = { selectorText, source: rule, written: rule.selectorText, outer: around, ...needsOf(selector, around) };
      for (const name of classesIn(selector)) facts.classes.add(name);
    }
    if (rule.selectorText || (around && rule instanceof CSSNestedDeclarations)) addRule(facts, { ...selected, style: rule.style, media, isEnclosed });
    if (rule.href) facts.imports.push(URL.parse(rule.href, rule.parentStyleSheet.href ?? document.baseURI)?.href ?? "");
    const query = rule.media?.mediaText;
    facts.turnsWithOrientation ||= Boolean(query?.includes("orientation"));
    collectRules(rule.styleSheet ?? rule, facts, selected, query ? [...media, query] : media, isEnclosed || rule instanceof CSSContainerRule || rule instanceof CSSScopeRule);
  }
}

function addRule(facts, rule) {
  rule.order = facts.all.push(rule);
  if (!rule.anywhere) facts.classless.push(rule);
  for (const name of rule.anywhere ?? []) (facts.byClass.get(name) ?? facts.byClass.set(name, []).get(name)).push(rule);
}

function isInForce(rule) {
  for (const query of rule.media) if (!mediaMatches.has(query)) mediaMatches.set(query, matchMedia(query).matches);
  return rule.media.every((query) => mediaMatches.get(query));
}

const allSheetFacts = () => [...document.styleSheets, ...document.adoptedStyleSheets].filter((it) => !it.ourText).map(factsOf);
const textOfRule = (rule) => (rule.text ??= `${rule.media.map((it) => `@media ${it};`).join("")}${rule.selectorText}{${rule.style.cssText}}`);
const valueIn = (rule, name) => ((rule.values ??= {})[name] ??= rule.style.getPropertyValue(name));
const classesOnPage = () => remembered(document, "classes", () => [...new Set([...document.querySelectorAll("[class]")].flatMap((it) => [...it.classList]))]);

// The rules that may match something on the page as it is, under any media query, in the order of the sheets.
const rulesForPage = () =>
  remembered(document, "rules", () =>
    allSheetFacts().flatMap((facts) => {
      const byClass = classesOnPage().flatMap((name) => facts.byClass.get(name.toLowerCase()) ?? []);
      return [...new Set([...facts.classless, ...byClass])].sort((a, b) => a.order - b.order);
    }),
  );

function matchesSafely(element, selector) {
  try {
    return element.matches(selector);
  } catch {
    return false;
  }
}

// The positions in `rulesForPage` of the rules that need each mark. Under null are those that need none.
const rulesByMark = () =>
  remembered(document, "marks", () => {
    const byMark = new Map();
    for (const [position, rule] of rulesForPage().entries()) {
      for (const mark of rule.marks ?? [null]) (byMark.get(mark) ?? byMark.set(mark, []).get(mark)).push(position);
    }
    return byMark;
  });

const rulesOn = (element) =>
  rememberedByStyle(element, "rules", () => {
    const [rules, byMark] = [rulesForPage(), rulesByMark()];
    const positions = [...new Set([null, ...marksOf(element)].flatMap((mark) => byMark.get(mark) ?? []))].sort((a, b) => a - b);
    return positions.map((it) => rules[it]).filter((rule) => isInForce(rule) && matchesSafely(element, rule.selectorText));
  });

const declarationsOn = (element) => [inlineStyleOf(element), ...rulesOn(element).map((rule) => rule.style)].filter(Boolean);
