// Where a package is not at hand, takes out of a Sass file only what needs it. Lines keep their numbers.
const vendor = require("../vendor/compilers.js");

const UNKNOWN = "var(--a11y-unknown)";

const lineBreaksOf = (text) => text.replace(/[^\r\n]/g, "");

// Matches the other statements that would fail for the same reason, which saves compiling again for each.
function sameFault(error) {
  const code = error.span.text;
  const namespace = /no module with the namespace|^Undefined/.test(error.sassMessage) && /^(?:@include\s+)?([\w-]+)\./.exec(code);
  if (namespace) return new RegExp(`(?<![\\w.$-])${namespace[1]}\\.[$a-z]`);
  const mixin = error.sassMessage.startsWith("Undefined mixin") && /^@include\s+([\w-]+)/.exec(code);
  if (mixin) return new RegExp(`^@include ${mixin[1]}(?![\\w-])`);
  return error.sassMessage.startsWith("Undefined variable") ? new RegExp(`\\$${code.slice(1).replace(/[^\w-]/g, "")}(?![\\w-])`) : null;
}

// Null if nothing can be taken out.
function withoutFailedStatement(text, offset, error) {
  let root;
  try {
    root = vendor.scssSyntax().parse(text, { map: false });
  } catch {
    return null;
  }
  const [pattern, failed] = [sameFault(error), new Set()];
  let innermost;
  root.walk((node) => {
    if (node.source.start.offset <= offset && offset < node.source.end?.offset) innermost = node;
    const code = node.type === "decl" ? node.value : node.type === "atrule" && node.name === "include" ? `@include ${node.params}` : "";
    if (pattern?.test(code) && node.source.end) failed.add(node);
  });
  if (!innermost) return null;
  failed.add(innermost);
  for (let next = innermost.next(); next?.name === "else"; next = next.next()) failed.add(next);

  let [patched, position] = ["", 0];
  for (const node of [...failed].sort((a, b) => a.source.start.offset - b.source.start.offset)) {
    const { start, end } = node.source;
    if (start.offset < position) continue;
    patched += text.slice(position, start.offset) + standInFor(node) + lineBreaksOf(text.slice(start.offset, end.offset));
    position = end.offset;
  }
  patched += text.slice(position);
  return patched === text ? null : patched;
}

function standInFor(node) {
  if (node.name === "return") return `@return ${UNKNOWN};`;
  if (node.type !== "decl" || node.value.startsWith(UNKNOWN) || /#\{|\./.test(node.prop)) return "";
  return `${node.prop}: ${UNKNOWN}${node.important ? " !important" : ""};`;
}

module.exports = { UNKNOWN, withoutFailedStatement };
