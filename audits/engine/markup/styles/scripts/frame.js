// Finds the classes that an app's code puts around every page, by what its sheet keeps under them.
const DEFAULT_THEME = /^(body)?(?:html)?\.([\w-]*(?:theme-+default|default-+theme))(?![\w-])/;
const ONLY_CLASSES = /^(\.[\w-]+)+$/;
const FEWEST_VARIABLES = 12; // fewer are those of one component
const COLOUR = /#[\da-f]{3}|(rgb|hsl|lch|lab)a?\(|% /i;

const variablesOf = (rule) => rule.nodes.filter((it) => it.variable && COLOUR.test(it.value)).map((it) => it.prop);
const isUnconditional = (node) => node.parent.type === "root" || (node.parent.name === "layer" && isUnconditional(node.parent));

// [element, classes], where the element is "html", "body" or "wrapper". Null if there are none.
function frameClassesIn(root, job) {
  const rules = [];
  root.walkRules((rule) => void (isUnconditional(rule) && rules.push(rule)));
  const own = rules.filter((it) => job.isOwn(it.source?.place?.()?.[0]));
  const ofPage = new Set(own.filter((it) => it.selectors.some((one) => /^(:root|html|body)$/.test(one))).flatMap(variablesOf));
  for (const rule of own.filter((it) => variablesOf(it).length >= FEWEST_VARIABLES)) {
    const selector = rule.selectors.find((it) => ONLY_CLASSES.test(it) && !/dark/i.test(it));
    if (selector && !ofPage.has(variablesOf(rule)[0]) && ofPage.size < FEWEST_VARIABLES * 2) {
      return ["wrapper", selector.replaceAll(".", " ").trim()];
    }
  }
  const theme = rules.map((it) => DEFAULT_THEME.exec(it.selector)).find(Boolean);
  return theme ? [theme[1] ?? "html", theme[2]] : null;
}

module.exports = { frameClassesIn };
