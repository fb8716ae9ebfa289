// Reads a stylesheet in any language as CSS, with what it imports put in place, as a bundler does.
const { failure } = require("./job.js");
const vendor = require("../vendor/compilers.js");

const MAX_IMPORTS = 2000;
const IMPORT = /^(?:url\(\s*)?(["']?)(.+?)\1(?:\s*\)|(?<=["'])|$)\s*(.*)$/s;
const IS_TAILWIND = /^tailwindcss(\/|$)/;
const VERSION_3_LAYER = /^tailwindcss\/(base|components|utilities|variants|screens)(?:\.css)?$/;

async function rootOf({ path, text, language }, job) {
  if (language === "less") return require("./less.js").compile(path, text, job);
  if (language === "scss" || language === "sass") return require("./sass.js").compile(path, text, language, job);
  return job.parse(text, (line, column) => [path, line, column]);
}

const languageOf = (path) => /\.(s[ac]ss|less)$/.exec(path)?.[1] ?? "css";

async function inlineImports(root, job, trail = [job.request.path]) {
  for (const rule of root.nodes.filter((it) => it.type === "atrule" && it.name === "import")) {
    const [, , specifier, conditions] = IMPORT.exec(rule.params) ?? [];
    const layer = job.request.tailwind !== 4 && VERSION_3_LAYER.exec(specifier);
    if (layer) rule.assign({ name: "tailwind", params: layer[1] });
    else if (IS_TAILWIND.test(specifier)) rule.params = `"${specifier}" ${conditions}`;
    if (!specifier) rule.remove();
    if (!specifier || IS_TAILWIND.test(specifier)) continue;
    if ((job.imports = (job.imports ?? 0) + 1) > MAX_IMPORTS) throw failure(`It has over ${MAX_IMPORTS} imports.`);
    const path = job.find(specifier, rule.source.place()?.[0] ?? trail.at(-1), "css");
    if (path && !trail.includes(path)) {
      const imported = await rootOf({ path, text: job.read(path), language: languageOf(path) }, job);
      rule.before(under(conditions, (await inlineImports(imported, job, [...trail, path])).nodes));
    }
    rule.remove();
  }
  return root;
}

function under(conditions, nodes) {
  const layer = /\blayer(?:\(([^)]*)\))?/.exec(conditions);
  const media = conditions.replace(/\b(layer|supports|source|theme|prefix)(\((?:[^()]|\([^()]*\))*\))?/g, "").trim();
  const wrap = (name, params, inner) => [vendor.postcss().atRule({ name, params, nodes: [] }).append(inner)];
  const layered = layer ? wrap("layer", layer[1] ?? "", [...nodes]) : [...nodes];
  return media ? wrap("media", media, layered) : layered;
}

module.exports = { inlineImports, languageOf, rootOf };
