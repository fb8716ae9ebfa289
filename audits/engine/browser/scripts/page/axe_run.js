// Runs axe-core, and spares it the work that it would repeat on every page.
const KEPT_FOR_AXE = { parsedColors: new Map(), canvasContext: document.createElementNS("http://www.w3.org/1999/xhtml", "canvas").getContext("2d", { willReadFrequently: true }) };
// Their computed values follow from the declarations, whatever the layout.
const BY_STYLE_ALONE = new Set(
  `display visibility content-visibility opacity position z-index float overflow clip clip-path contain isolation will-change filter
  mix-blend-mode perspective transform-style mask mask-image mask-border -webkit-mask -webkit-mask-image -webkit-mask-border
  -webkit-overflow-scrolling -ms-transform pointer-events background-color`.split(/\s+/),
);

axe.addReporter("raw-nodes", (results, _options, resolve) => resolve(results));

// By rule, for the run that is under way.
let byPlace = new Map();

// `context` is the document, or a list of elements.
async function runAxe(context, ids, options) {
  byPlace = new Map(ids.filter((id) => RULES[id].isByPlace && standingPage()).map((id) => [id, new VerdictsByPlace(id, [...new Set(suspectsIn(context, RULES[id]))])]));
  const runOnly = ids.filter((id) => byPlace.get(id)?.due.size !== 0);
  if (inspected.isTemplate) for (const [name, value] of Object.entries(KEPT_FOR_AXE)) axe._cache.set(name, value);
  const run = inspected.runsScripts ? axe.run : runOnOneTree;
  const results = runOnly.length ? await run(context, { reporter: "raw-nodes", elementRef: true, runOnly, ...options }) : [];
  for (const [id, verdicts] of byPlace) {
    if (!runOnly.includes(id)) results.push({ id, passes: [], violations: [], incomplete: [] });
    verdicts.complete(results.find((it) => it.id === id));
  }
  for (const result of results) RULES[result.id].reconsider?.(result);
  return results.sort((a, b) => turnOf(a.id) - turnOf(b.id));
}

const turnOf = (id) => axe._audit.rules.findIndex((it) => it.id === id);

const isSuspectOf = ({ selector, isSuspect }, element) => (!selector || element.matches(selector)) && (!isSuspect || isSuspect(element));

function* suspectsIn(context, rule) {
  for (const root of context === document ? [document] : context) {
    if (root !== document && isSuspectOf(rule, root)) yield root;
    for (const element of root.querySelectorAll(rule.selector)) if (!rule.isSuspect || rule.isSuspect(element)) yield element;
  }
}

const hasSuspect = (rule, context) => !suspectsIn(context, rule).next().done;

// `axe.run` for a page without frames or shadow roots. That one first surveys every attribute, for selectors that go unused.
async function runOnOneTree(context, options) {
  try {
    axe._tree = axe.utils.getFlattenedTree(document.documentElement);
    const include = (context === document ? [document.documentElement] : context).map((it) => axe.utils.getNodeFromTree(it)).sort(axe.utils.nodeSorter);
    const scope = { include, exclude: [], frames: [], flatTree: axe._tree, page: context === document, initiator: true, focusable: true, size: {} };
    const results = await new Promise((resolve, reject) => axe._audit.run(scope, options, resolve, reject));
    return axe._audit.after(axe.utils.mergeResults([{ results }]), options).map((it) => (axe.utils.publishMetaData(it), axe.utils.finalizeRuleResult(it)));
  } finally {
    axe.teardown();
  }
}

const askBrowser = axe.VirtualNode.prototype.getComputedStylePropertyValue;
axe.VirtualNode.prototype.getComputedStylePropertyValue = function (name) {
  this.valuesByStyle ??= Boolean(standingPage()) && rememberedByStyle(this.actualNode, "computed", () => new Map());
  const known = BY_STYLE_ALONE.has(name) && this.valuesByStyle;
  return known ? (known.get(name) ?? known.set(name, askBrowser.call(this, name)).get(name)) : askBrowser.call(this, name);
};

// axe asks of each element whether it is hidden before it asks whether the rule is about it, which is far quicker.
Object.getPrototypeOf(axe.utils.getRule("region")).gather = function (context) {
  const due = byPlace.get(this.id)?.due;
  const isDue = ({ actualNode: it }) => (due ? due.has(it) : isSuspectOf(RULES[this.id] ?? {}, it));
  return axe.utils.select(this.selector, context).filter((it) => isDue(it) && (!this.excludeHidden || dom.isVisibleToScreenReaders(it)));
};
