// `@apply` of a class that an unknown plugin or a missing package may define.
const { failure } = require("./job.js");
const { UNKNOWN } = require("./patching.js");

const MAX_PATCHES = 40;

const wordsOf = (node) => (node.params ?? node.value ?? "").split(/\s+/);

// The class is left out, and what it would have coloured is unknown.
function leaveOut(root, name) {
  root.walkAtRules("apply", (rule) => {
    if (!wordsOf(rule).includes(name)) return;
    const prop = { text: "color", bg: "background-color" }[name.split("-")[0]];
    if (prop) rule.after({ prop, value: UNKNOWN });
    rule.params = wordsOf(rule).filter((it) => it !== name).join(" ");
    if (!rule.params) rule.remove();
  });
}

// Tailwind's errors quote what is wrong, and seldom say where.
function placeOf(root, message) {
  const quoted = /[`'](.+?)[`']/.exec(message)?.[1];
  let place;
  root.walk((node) => void (place ??= wordsOf(node).some((it) => it.includes(quoted)) ? node.source?.place?.() : undefined));
  return place;
}

// Calls `build` until it works. `unknownClass` matches the message for a class that Tailwind lacks.
async function leniently(root, job, unknownClass, build) {
  for (let patches = 0; ; patches++) {
    try {
      return await build();
    } catch (error) {
      const message = error.reason ?? error.message;
      const name = unknownClass.exec(message)?.[1];
      const mayExist = name && patches < MAX_PATCHES && (job.lacksPackage || job.hasPlugins());
      if (!mayExist) throw failure(message, error.place ?? placeOf(root, message));
      leaveOut(root, name);
    }
  }
}

module.exports = { leniently };
