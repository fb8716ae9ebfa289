// Tailwind 3. The sheet is built once, with a slot where the rules for a page's classes will go.
const { loadConfig, paletteOf } = require("./config.js");
const { failure } = require("./job.js");
const { SLOT } = require("./output.js");
const { UNKNOWN } = require("./patching.js");
const vendor = require("../vendor/compilers.js");

const LAYERS = ["components", "utilities", "variants"];
const MAX_PATCHES = 40;

function isUsedBy(root, job) {
  let isUsed = false;
  root.walk((node) => {
    isUsed ||= node.name === "tailwind" || node.name === "apply";
    isUsed ||= job.request.tailwind === 3 && (node.name === "screen" || /\b(theme|screen)\(/.test(node.value ?? node.params ?? ""));
  });
  return isUsed;
}

async function run(root, contextFor) {
  let context;
  await vendor.tailwind3().process((tools) => () => (context = contextFor(tools)))(root, { opts: {}, messages: [], warn() {} });
  return context;
}

// A class of an unknown plugin cannot be applied. It is left out, and what it would have coloured is unknown.
function withoutClass(root, name) {
  root.walkAtRules("apply", (rule) => {
    const kept = rule.params.split(/\s+/).filter((it) => it !== name);
    const prop = { text: "color", bg: "background-color" }[name.split("-")[0]];
    if (prop && kept.length < rule.params.split(/\s+/).length) rule.after({ prop, value: UNKNOWN });
    if (kept.length) rule.params = kept.join(" ");
    else rule.remove();
  });
}

async function expand(source, job) {
  const tailwind = vendor.tailwind3();
  let named = [null, job.request.path];
  source.walkAtRules("config", (rule) => {
    named = [rule.params.slice(1, -1), rule.source.place()?.[0] ?? job.request.path];
    rule.remove();
  });
  const config = tailwind.resolveConfig(loadConfig(...named, tailwind));
  const layers = new Set();
  source.walkAtRules("tailwind", (rule) => {
    const layer = rule.params.replace("screens", "variants");
    if (LAYERS.includes(layer) && rule.parent === source) rule.after({ name: SLOT, params: layer });
    layers.add(layer);
  });
  const hasClasses = LAYERS.some((it) => layers.has(it));
  if (hasClasses && !layers.has("variants")) source.append({ name: SLOT, params: "variants" });

  for (let patches = 0; ; patches++) {
    const root = source.clone();
    try {
      const context = await run(root, (tools) => tools.createContext(config, []));
      const expanded = { root, job, palette: paletteOf(config.theme.colors) };
      const generate = (classes) => rulesFor(classes, context, layers);
      return hasClasses ? { ...expanded, generate } : expanded;
    } catch (error) {
      const unknown = /^The `(.+?)` class does not exist/.exec(error.reason)?.[1];
      if (!unknown || !job.hasPlugins() || patches > MAX_PATCHES) throw failure(error.reason ?? error.message, error.postcssNode?.source?.place?.());
      withoutClass(source, unknown);
    }
  }
}

async function rulesFor(classes, context, layers) {
  const wanted = LAYERS.filter((it) => layers.has(it) || it === "variants");
  const root = vendor.postcss().parse(wanted.map((it) => `@${SLOT} ${it}; @tailwind ${it};`).join(""));
  Object.assign(context, { candidates: classes, ruleCache: new Set(), classCache: new Map(), stylesheetCache: null });
  context.candidateRuleCache.clear();
  await run(root, () => context);
  return root;
}

module.exports = { expand, isUsedBy, withoutClass };
