// Less, without its plugins and inline JavaScript, and with a file manager that asks for each file.
const { failure } = require("./job.js");
const vendor = require("../vendor/compilers.js");

function lessFor(job) {
  const environment = { getSourceMapGenerator: () => vendor.sourceMaps().SourceMapGenerator, encodeBase64: btoa, mimeLookup: () => "", charsetLookup: () => "" };
  const less = vendor.less()(environment, [], "4.0.0");
  const refuse = () => Promise.reject({ message: "@plugin runs code, so it is not followed." });
  less.PluginLoader = function () {
    this.loadPlugin = refuse;
  };
  const files = Object.assign(new less.AbstractFileManager(), {
    supports: () => true,
    async loadFile(specifier, folder) {
      const path = job.find(specifier, `${folder}importer.less`, "less");
      if (path === null) throw { type: "File", message: `${specifier} was not found.` };
      return { filename: path || `node_modules/${specifier}`, contents: path ? job.read(path) : "" };
    },
  });
  less.environment.addFileManager(files);
  return less;
}

async function compile(path, text, job) {
  const options = { filename: path, javascriptEnabled: false, sourceMap: { disableSourcemapAnnotation: true } };
  // Less 4 divides only in brackets. Sheets for Less 3 need it everywhere.
  const render = (math) => lessFor(job).render(text, { ...options, math });
  try {
    const result = await render("parens-division").catch(() => render("always"));
    return job.parseMapped(result.css, result.map, decodeURI);
  } catch (error) {
    throw failure(error.message, error.place ?? [error.filename ?? path, error.line]);
  }
}

module.exports = { compile };
