// rules/page_script.py puts every other script after this one, with axe and the catalogue's RULES in scope.
const studio = (globalThis.studio = {});

// Gives the result of the last.
studio.callEach = async (calls) => {
  let result;
  for (const [name, ...given] of calls) result = await studio[name](...given);
  return result;
};

const NODE = "data-a11y-node";
const OPAQUE = "data-a11y-opaque";
const LISTENERS = "data-a11y-on";
const UNKNOWN = /zq[tm][0-9a-f]{8}qz/;
const FOCUSABLE = "a[href], area[href], button, input, select, textarea, summary, [tabindex], [contenteditable]";

const { aria, dom, text: names } = axe.commons;

const parentOf = (element) => element.parentElement ?? element.getRootNode().host ?? null;

// A form's fields hide its own properties: <input name="children"> becomes form.children.
const inlineStyleOf = (element) => (element instanceof HTMLFormElement ? Reflect.get(HTMLElement.prototype, "style", element) : element.style);
const childrenOf = (node) => [...(node instanceof HTMLFormElement ? Reflect.get(Element.prototype, "children", node) : node.children)];

function* lineage(element) {
  for (let current = element; current; current = parentOf(current)) yield current;
}

const hasAriaName = (virtualNode) => aria.arialabelText(virtualNode).trim() || aria.arialabelledbyText(virtualNode).trim();

// Lowered templates carry their handlers as a list; finished HTML has the attributes.
function listensTo(element, ...events) {
  const listed = element.getAttribute(LISTENERS)?.split(" ") ?? [];
  return events.some((event) => listed.includes(event) || element.hasAttribute(`on${event}`));
}

// `judge` returns nothing for a pass, or the failure's details: { undecided, related, ...data }.
// `isSuspect` narrows the selector without axe's tree. A page with no suspect is spared the rule.
function defineRule(id, selector, judge, { isSuspect, includesHidden = false } = {}) {
  function evaluate(element, _options, virtualNode) {
    const failure = judge(element, virtualNode);
    if (!failure) return true;
    const { undecided, related, ...data } = failure;
    this.data(data);
    this.relatedNodes(related ?? []);
    return undecided ? undefined : false;
  }
  const messages = { pass: "", fail: "", incomplete: "" };
  const metadata = { description: id, help: id };
  const isPlain = !/:(?!not|is)| i]/.test(selector);
  axe.configure({
    checks: [{ id, evaluate, metadata: { impact: "serious", messages } }],
    // axe's own selector engine knows few pseudo-classes, so the browser's has the last word: see axe_run.js.
    // Without `matches`, a rule that replaces one of axe's would keep that one's.
    rules: [{ id, selector: isPlain ? selector : "*", excludeHidden: !includesHidden, matches: () => true, any: [id], all: [], tags: [], metadata }],
  });
  Object.assign(RULES[id], { selector, isSuspect });
}

// For a `judge` that needs nothing of axe's tree. The rule then runs only where it fails.
const definePlainRule = (id, selector, judge, options) => defineRule(id, selector, judge, { isSuspect: judge, ...options });

axe.configure({ noHtml: true, allowedOrigins: ["<unsafe_all_origins>"] });
