// Tailwind 3. The sheet is built once, with a slot where the rules for a page's classes will go.
const { loadConfig, paletteOf } = require("./config.js");
const { SLOT, classesIn } = require("./output.js");
const { leniently } = require("./applying.js");
const vendor = require("../vendor/compilers.js");

const LAYERS = ["components", "utilities", "variants"];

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

  // A class in a layer is built only where it is used. Building each once here finds its mistakes.
  const layered = [];
  source.walkAtRules("layer", (layer) => layer.walkRules((rule) => void layered.push(...classesIn(rule.selector))));
  // The base layer has no slot, so its classes are all kept. A script sets them, as it does `dark`.
  const inBase = [];
  source.walkAtRules("layer", (layer) => void (layer.params === "base" && layer.walkRules((rule) => void inBase.push(...classesIn(rule.selector)))));

  return leniently(source, job, /^The `(.+?)` class does not exist/, async () => {
    const root = source.clone();
    const context = await run(root, (tools) => Object.assign(tools.createContext(config, []), { candidates: inBase }));
    const generate = hasClasses && ((classes) => rulesFor(classes, context, layers));
    if (generate) await generate(layered);
    return { root, job, generate, palette: paletteOf(config.theme.colors) };
  });
}

async function rulesFor(classes, context, layers) {
  const wanted = LAYERS.filter((it) => layers.has(it) || it === "variants");
  const root = vendor.postcss().parse(wanted.map((it) => `@${SLOT} ${it}; @tailwind ${it};`).join(""));
  Object.assign(context, { candidates: classes, ruleCache: new Set(), classCache: new Map(), stylesheetCache: null });
  context.candidateRuleCache.clear();
  await run(root, () => context);
  return root;
}

module.exports = { expand, isUsedBy };
