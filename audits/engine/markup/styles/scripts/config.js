// Makes a Tailwind configuration of the data that tailwind_config.py read from its syntax tree.
const { ask } = require("./host.js");
const { UNKNOWN } = require("./patching.js");
const vendor = require("../vendor/compilers.js");

const PLUGINS = { "@tailwindcss/forms": vendor.forms, "@tailwindcss/typography": vendor.typography };
const SETTINGS = ["darkMode", "prefix", "important", "separator", "corePlugins", "blocklist"];
const HOLDS_COLOURS = /colou?rs?$|^(fill|stroke)$/i;

const isObject = (value) => value !== null && typeof value === "object" && !Array.isArray(value);
const pick = (value, keys) => keys.reduce((inner, key) => inner?.[key], value);

// `unknown` stands for what only running the code would give.
function revive(value, tools, unknown) {
  if (Array.isArray(value)) {
    return value.flatMap((it) => (it?.$spread ? (revive(it.$spread, tools) ?? []) : [revive(it, tools)])).filter((it) => it !== undefined);
  }
  if (!isObject(value)) return value;
  if (value.$unknown) return unknown;
  if (value.$builtIn) return pick(tools.builtIn, value.$builtIn);
  if (value.$theme) return tools.theme?.(value.$theme) ?? unknown;
  const entries = Object.entries(value).flatMap(([key, it]) =>
    key.startsWith("$spread") ? Object.entries(revive(it, tools, unknown && {}) ?? {}) : [[key, revive(it, tools, unknown)]],
  );
  return Object.fromEntries(entries.filter(([, it]) => it !== undefined));
}

function themeOf(data, builtIn) {
  const sections = Object.entries(isObject(data) ? data : {}).flatMap(([key, value]) => {
    if (key === "extend") return [[key, themeOf(value, builtIn)]];
    if (key.startsWith("$") || value?.$unknown) return [];
    const section = ({ theme } = {}) => revive(value, { builtIn, theme }, HOLDS_COLOURS.test(key) ? UNKNOWN : undefined) ?? {};
    return [[key, JSON.stringify(value).includes('"$theme"') ? section : section()]];
  });
  return Object.fromEntries(sections);
}

// Any other plugin is left out, and its classes stay unknown.
function pluginOf(name, options) {
  const plugin = PLUGINS[name]?.();
  return plugin && options ? plugin(options) : plugin;
}

function configOf(data, builtIn) {
  const listed = (list) => (Array.isArray(list) ? list : []).filter((it) => isObject(it) && !it.$unknown);
  const presets = listed(data.presets).filter((it) => !it.$package);
  return {
    ...revive(Object.fromEntries(SETTINGS.map((key) => [key, data[key]])), { builtIn }),
    ...(presets.length && { presets: presets.map((it) => configOf(it, builtIn)) }),
    content: [],
    theme: themeOf(data.theme, builtIn),
    plugins: listed(data.plugins).map((it) => pluginOf(it.$package, revive(it.options, { builtIn }))).filter(Boolean),
  };
}

// Without a specifier, that of the app.
const loadConfig = (specifier, importer, builtIn) => configOf(ask("config", specifier, importer), builtIn);

function paletteOf(colours, prefix = "") {
  const entries = Object.entries(colours ?? {}).flatMap(([key, value]) => {
    const name = key === "DEFAULT" ? prefix.slice(0, -1) : prefix + key;
    return isObject(value) ? Object.entries(paletteOf(value, `${name}-`)) : typeof value === "string" ? [[name, value]] : [];
  });
  return Object.fromEntries(entries);
}

module.exports = { loadConfig, paletteOf, pluginOf };
