// Builds stylesheets, one request after another, until its input closes.
const { receive, send } = require("./host.js");
const { inlineImports, rootOf } = require("./imports.js");
const { frameClassesIn } = require("./frame.js");
const { output } = require("./output.js");
const { asModule, scope } = require("./scoping.js");
const { Job } = require("./job.js");
const tailwind3 = require("./tailwind3.js");
const tailwind4 = require("./tailwind4.js");
const vendor = require("../vendor/compilers.js");

const MOST_GENERATORS = 8;
const generators = new Map(); // by build: what writes the rules for Tailwind classes

const flatten = (root) => vendor.postcss()([vendor.nested()({ bubble: ["scope"] })]).process(root, { from: undefined, map: false }).sync();

async function build(request) {
  const job = new Job(request);
  let root = await inlineImports(await rootOf(request, job), job);
  const tailwind = [tailwind4, tailwind3].find((it) => it.isUsedBy(root, job));
  const expanded = await tailwind?.expand(root, job);
  root = expanded?.root ?? root;
  flatten(root);
  if (request.moduleSuffix) asModule(root, request.moduleSuffix);
  if (request.scope) scope(root, request.scope);
  if (expanded?.generate) {
    generators.set(request.name, expanded);
    if (generators.size > MOST_GENERATORS) generators.delete(generators.keys().next().value);
  }
  const frameClasses = request.scope ? null : frameClassesIn(root, job);
  return { ...output(root, request.id, job, expanded?.palette), frameClasses, palette: expanded?.palette ?? {}, isPatched: job.isPatched };
}

// Null if the build is not in this process's memory.
async function generate({ build, classes, id }) {
  const expanded = generators.get(build);
  if (!expanded) return null;
  const root = await expanded.generate(classes);
  flatten(root);
  return output(root, id, expanded.job, expanded.palette, classes);
}

function failureOf(error) {
  const [path, line] = error.place ?? [];
  return { message: String(error.sassMessage ?? error.reason ?? error.message ?? error).split("\n")[0], path, line };
}

(async () => {
  for (;;) {
    const { task, ...request } = receive();
    try {
      send({ result: await { build, generate }[task](request) });
    } catch (error) {
      send({ failure: failureOf(error) });
    }
  }
})();
