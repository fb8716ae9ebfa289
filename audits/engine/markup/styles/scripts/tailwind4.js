// Tailwind 4. The sheet is built once with its whole theme, and a slot where the rules for a page's classes will go.
const { leniently } = require("./applying.js");
const { loadConfig, pluginOf } = require("./config.js");
const { inlineImports, languageOf, rootOf } = require("./imports.js");
const { failure } = require("./job.js");
const { SLOT } = require("./output.js");
const vendor = require("../vendor/compilers.js");

const MARKER = "--a11y-utilities";
const OWN_RULES = /^(theme|reference|utility|custom-variant|plugin)$/;

function isUsedBy(root, job) {
  let isUsed = false;
  root.walkAtRules(({ name }) => {
    isUsed ||= name === "import" || (job.request.tailwind === 4 && (OWN_RULES.test(name) || /^(apply|tailwind|variant)$/.test(name)));
  });
  return isUsed;
}

// Tailwind takes text. With each node on a line of its own, a line of its source map leads back to the node.
function textOf(root, job) {
  const nodes = [];
  const lineOf = (node) => {
    if (node.type === "comment") return "";
    nodes.push(node);
    let head = node.type === "decl" ? `${node.prop}: ${node.value}${node.important ? " !important" : ""}` : (node.selector ?? `@${node.name} ${node.params}`);
    if (/^(config|plugin|reference)$/.test(node.name)) {
      // The import has been put in place, so the file that named this one goes along.
      head = `@${node.name} "${encodeURIComponent(JSON.stringify([node.params.slice(1, -1), node.source?.place?.()?.[0] ?? job.request.path]))}"`;
    }
    head = head.replace(/\s*[\r\n]\s*/g, " ");
    return node.nodes ? `${head} {\n${node.nodes.map(lineOf).join("")}}` : `${head};\n`;
  };
  return { text: root.nodes.map(lineOf).join(""), nodes };
}

function optionsFor(job) {
  const tailwind = vendor.tailwind4();
  const named = (id) => (id.startsWith("%5B") ? JSON.parse(decodeURIComponent(id)) : [id, job.request.path]);
  return {
    from: "entry",
    polyfills: tailwind.Polyfills.None,
    async loadStylesheet(id) {
      const [specifier, importer] = named(id);
      const own = /^tailwindcss(?:\/(\w+)(?:\.css)?)?$/.exec(specifier);
      if (own) return { path: "tailwindcss", base: "", content: tailwind.sheets[own[1] ?? "index"] ?? "" };
      const path = job.find(specifier, importer, "css");
      if (!path) throw failure(`${specifier} was not found.`, [importer]);
      const root = await rootOf({ path, text: job.read(path), language: languageOf(path) }, job);
      return { path, base: "", content: textOf(await inlineImports(root, job, [path]), job).text };
    },
    async loadModule(id, _base, kind) {
      const [specifier, importer] = named(id);
      const unknown = Object.assign(() => ({ handler() {} }), { __isOptionsFunction: true });
      if (kind === "plugin") job.notePlugin(specifier);
      return { path: "", base: "", module: kind === "config" ? loadConfig(specifier, importer, tailwind) : (pluginOf(specifier) ?? unknown) };
    },
  };
}

async function expand(source, job) {
  const { text, nodes, compiler } = await leniently(source, job, /^Cannot apply unknown utility class `(.+?)`/, async () => {
    const written = textOf(source, job);
    return { ...written, compiler: await vendor.tailwind4().compile(written.text, optionsFor(job)) };
  });
  const hasClasses = compiler.features & vendor.tailwind4().Features.Utilities;
  const system = hasClasses && (await vendor.tailwind4().__unstable__loadDesignSystem(text, optionsFor(job)));
  const variables = system ? [...system.theme.entries()] : [];
  const prefix = system?.theme?.prefix ? `${system.theme.prefix}:` : "";
  const css = compiler.build([`${prefix}[${MARKER}:1]`, ...variables.map(([name]) => name)]);

  const written = new Map(); // a line of the output: the node that it came from
  for (const { originalPosition: from, generatedPosition: to } of compiler.buildSourceMap().mappings) {
    if (from?.source?.url === "entry" && !written.has(to.line)) written.set(to.line, nodes[from.line - 1]);
  }
  const root = job.parse(css, () => null);
  root.walk((node) => {
    const { place, valuePlace, applied } = written.get(node.source.start.line)?.source ?? {};
    Object.assign(node.source, place && { place, valuePlace, applied });
  });
  if (!system) return { root, job };

  const around = [];
  root.walkDecls(MARKER, ({ parent: rule }) => {
    let top = rule;
    for (; top.parent !== root; top = top.parent) around.push(top.parent.clone({ nodes: [] }));
    top.before({ name: SLOT, params: "utilities" });
    rule.remove();
  });
  const colours = variables.flatMap(([name, { value }]) => (/^--(\w+-)?color-/.test(name) ? [[name.split("color-")[1], value]] : []));
  const generate = (classes) => rulesFor(classes, system, around);
  return { root, job, generate, palette: Object.fromEntries(colours) };
}

function rulesFor(classes, system, around) {
  const known = system.getClassOrder(classes).filter(([, order]) => order !== null);
  const sorted = known.sort(([, a], [, b]) => Number(a - b)).map(([name]) => name);
  const rules = vendor.postcss().parse(system.candidatesToCss(sorted).join(""), { map: false });
  const properties = new Map();
  rules.walkAtRules("property", (rule) => void properties.set(rule.params, rule.remove()));
  const wrapped = around.reduce((nodes, outer) => [outer.clone().append(nodes)], [...rules.nodes]);
  return vendor.postcss().root().append({ name: SLOT, params: "utilities" }, wrapped, [...properties.values()]);
}

module.exports = { expand, isUsedBy };
