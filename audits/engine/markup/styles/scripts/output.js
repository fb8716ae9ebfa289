// Turns a built tree into text for the browser, and says where each declaration about looks came from.
const vendor = require("../vendor/compilers.js");

const SLOT = "a11y-slot";
const RULE_ID = "--a11y-rule";
const ABOUT_LOOKS = /^(--(?!tw-(?!ring-color))|color$|background(-color)?$|border(-\w+)?(-color)?$|outline|box-shadow$|opacity$|fill$)/;
const UTILITY_FOR = [[/^color$/, /^(text|placeholder)-/], [/^background/, /^bg-/], [/^border/, /^border-/], [/^outline/, /^outline-/], [/ring|shadow/, /^ring-/]];


const classesIn = (selector) => [...selector.matchAll(/\.((?:[\w-]|\\.)+)/g)].map(([, name]) => name.replaceAll("\\", ""));

// The one among some classes that sets a property. Of `text-sm text-gray-400`, the colour.
function utilityFor(property, classes, palette) {
  const pattern = UTILITY_FOR.find(([it]) => it.test(property))?.[1];
  const bare = (name) => name.split(":").at(-1).replace(/^!|!$|\/.*/g, "");
  const fitting = classes.filter((it) => pattern?.test(bare(it)));
  return fitting.find((it) => bare(it).replace(pattern, "") in palette) ?? fitting.at(-1);
}

function originOf(declaration, job, palette, utility) {
  const own = (place) => (job.isOwn(place?.[0]) ? place : undefined);
  const { place, valuePlace, applied } = declaration.source ?? {};
  const origin = { declaration: own(place?.()), value: own(valuePlace?.()) };
  origin.variable = origin.value && job.variableAt(origin.value);
  origin.utility = applied ? utilityFor(declaration.prop, applied, palette) : origin.declaration ? undefined : utility;
  return Object.values(origin).some(Boolean) && origin;
}

// `parts` are [slot, css]: the text before the first slot has the slot "".
function output(root, id, job, palette = {}, classes = []) {
  root.walk((node) => void ((node.type === "comment" || /^(font-face|charset|import)$/.test(node.name)) && node.remove()));
  const origins = {};
  let count = 0;
  root.walkRules((rule) => {
    const utility = classesIn(rule.selector).findLast((it) => classes.includes(it) && it !== "dark");
    const found = rule.nodes.filter((it) => ABOUT_LOOKS.test(it.prop ?? "")).map((it) => [it.prop, originOf(it, job, palette, utility)]);
    if (found.some(([, origin]) => origin)) {
      const name = `r${id}-${count++}`;
      origins[name] = Object.fromEntries(found.filter(([, origin]) => origin));
      rule.append({ prop: RULE_ID, value: name });
    }
  });
  const parts = [["", vendor.postcss().root()]];
  const nodes = [...root.nodes];
  root.removeAll();
  for (const node of nodes) {
    if (node.name === SLOT) parts.push([node.params, vendor.postcss().root()]);
    else parts.at(-1)[1].append(node);
  }
  return { parts: parts.map(([slot, it]) => [slot, String(it).trim()]), origins };
}

module.exports = { SLOT, classesIn, output };
