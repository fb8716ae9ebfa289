// Dart Sass, with an importer that asks for each file.
const { failure } = require("./job.js");
const { withoutFailedStatement } = require("./patching.js");
const sass = require("../vendor/sass.js");

const MAX_PATCHES = 80;
const NOT_FOUND = /^Can't find stylesheet/;

const urlOf = (path) => new URL(`project:/${path.split("/").map(encodeURIComponent).join("/")}`);
const pathOf = (url) => decodeURIComponent(String(url).replace(/^project:\/|^\w+:.*/, ""));
const syntaxOf = (path) => ({ sass: "indented", css: "css" })[path.split(".").at(-1)] ?? "scss";

function importerFor(job, entry) {
  const found = new Map();
  const find = (url, containingUrl) => {
    // Sass first tries an import beside its importer, and gives that as a whole URL.
    if (url.startsWith("project:")) return job.find(pathOf(url), null, "scss");
    return job.find(decodeURIComponent(url), containingUrl ? pathOf(containingUrl) : entry, "scss");
  };
  return {
    nonCanonicalScheme: "pkg",
    canonicalize(url, { containingUrl }) {
      const key = `${url} ${containingUrl}`;
      if (!found.has(key)) found.set(key, find(url, containingUrl));
      const path = found.get(key);
      return path === "" ? new URL(`missing:${encodeURIComponent(url)}`) : path && urlOf(path);
    },
    load(url) {
      const path = pathOf(url);
      return { contents: path ? job.read(path) : "", syntax: syntaxOf(path), sourceMapUrl: url };
    },
  };
}

// With the file's name, by which a studio tells that a page still uses a file that was deleted.
function messageOf({ sassMessage, span }) {
  const name = NOT_FOUND.test(sassMessage) && /["'](?:.*\/)?_?(.+?)(?:\.s[ac]ss)?["']/.exec(span.text)?.[1];
  return name ? `_${name}.scss or ${name}.scss was not found` : sassMessage;
}

function compile(path, text, language, job) {
  const importer = importerFor(job, path);
  const options = { url: urlOf(path), importer, importers: [importer], sourceMap: true, charset: false, logger: sass.Logger.silent };
  // What the bundler puts before each sheet goes on its first line, so that lines keep their numbers.
  const prelude = language === "scss" ? (job.request.prelude ?? "").replace(/^\s*\/\/.*/gm, "").replace(/\s*\n\s*/g, " ") : "";
  job.texts.set(path, prelude + text);
  for (let patches = 0; ; patches++) {
    try {
      const result = sass.compileString(job.read(path), { ...options, syntax: language === "sass" ? "indented" : "scss" });
      return job.parseMapped(result.css, result.sourceMap, pathOf);
    } catch (error) {
      if (!error.span) throw error;
      const [at, { line, offset }] = [pathOf(error.span.url ?? ""), error.span.start];
      const patched = job.lacksPackage && !NOT_FOUND.test(error.sassMessage) && patches < MAX_PATCHES && withoutFailedStatement(job.texts.get(at), offset, error);
      if (!patched) throw failure(messageOf(error), [at || path, line + 1]);
      job.texts.set(at, patched);
      job.isPatched = true;
    }
  }
}

module.exports = { compile };
