// One build: the sources that it has read, and where in them each declaration was written.
const { ask } = require("./host.js");
const vendor = require("../vendor/compilers.js");

const IN_PACKAGE = /(^|\/)node_modules\//;
const VARIABLE_BEFORE = /([$@][\w-]+)\s*:[^;{}]*$/;

const failure = (message, place) => Object.assign(new Error(message), { place });

class Job {
  constructor(request) {
    this.request = request;
    this.texts = new Map([[request.path, request.text]]);
    this.lines = new Map();
    this.lacksPackage = false;
    this.isPatched = false; // some of its own statements were left out for want of a package
  }

  // The path of an imported file. Null if there is none, and "" for one in a package that is not at hand.
  find(specifier, importer, language) {
    const path = ask("find", specifier, importer, language);
    this.lacksPackage ||= path === "";
    return path;
  }

  read(path) {
    if (!this.texts.has(path)) this.texts.set(path, ask("read", path));
    return this.texts.get(path);
  }

  notePlugin = (name) => ask("plugin", name);

  hasPlugins = () => ask("has_plugins");

  isOwn = (path) => Boolean(path) && !IN_PACKAGE.test(path);

  // The Sass or Less variable whose value begins at a place.
  variableAt([path, line, column]) {
    if (!this.lines.has(path)) this.lines.set(path, (this.texts.get(path) ?? "").split(/\r\n|\r|\n/));
    return VARIABLE_BEFORE.exec(this.lines.get(path)[line - 1]?.slice(Math.max(0, column - 200), column - 1) ?? "")?.[1];
  }

  // `trace` turns a line and column of `css` into a place: [path, line, column].
  parse(css, trace) {
    let root;
    try {
      root = vendor.postcss().parse(css, { map: false });
    } catch (error) {
      throw failure(error.reason, trace(error.line, error.column));
    }
    root.walk((node) => {
      const { line, column } = node.source.start;
      // Worked out only for the few that are asked for. Copies of a node share its source.
      node.source.place = () => trace(line, column);
      if (node.name === "apply") node.source.applied = node.params.split(/\s+/);
      if (node.type === "decl") {
        const valueColumn = column + node.prop.length + node.raws.between.length;
        node.source.valuePlace = () => trace(line, valueColumn);
      }
    });
    return root;
  }

  parseMapped(css, map, pathOf) {
    const consumer = map && new (vendor.sourceMaps().SourceMapConsumer)(map);
    return this.parse(css, (line, column) => {
      const found = consumer?.originalPositionFor({ line, column: column - 1 });
      return found?.source ? [pathOf(found.source), found.line, found.column + 1] : null;
    });
  }
}

module.exports = { Job, failure };
