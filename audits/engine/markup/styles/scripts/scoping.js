// Rewrites selectors as a framework's compiler does for scoped styles and CSS modules.
const vendor = require("../vendor/compilers.js");

const DEEP = /::ng-deep|::v-deep(?!\()|::deep|\/deep\/|>>>/g;
const PIERCES = /^::?(v-)?(deep|slotted)$/;

const selectorsOf = (text) => vendor.selectors()().astSync(text).nodes;

function eachSelector(root, rewrite) {
  root.walkRules((rule) => {
    if (/keyframes$/.test(rule.parent.name ?? "")) return;
    try {
      rule.selector = selectorsOf(rule.selector.replace(DEEP, " ::deep ")).map(rewrite).join(",");
    } catch {
      rule.remove(); // as a browser drops a selector that it cannot read
    }
  });
}

// [[combinator, simple selectors]]
function compoundsOf(selector) {
  const compounds = [["", []]];
  for (const node of selector.nodes) {
    if (node.type === "combinator") compounds.push([` ${node.value.trim()} `, []]);
    else compounds.at(-1)[1].push(node);
  }
  return compounds;
}

// `own` marks the elements that the template writes, and `host` the one around them. Angular marks every compound.
function scoped(selector, { own, host, everyCompound }) {
  const global = selector.nodes.find((it) => it.value === ":global" && it.nodes.length);
  if (global) return String(global.nodes);
  const parts = [];
  let [isPierced, lastHost] = [false, -1];
  for (const [combinator, nodes] of compoundsOf(selector)) {
    const part = { combinator, text: "", pseudoElement: "", isInside: !isPierced };
    let beyond = "";
    for (const node of nodes) {
      const inner = node.nodes?.length ? `:is(${node.nodes})` : "";
      if (node.type === "pseudo" && PIERCES.test(node.value)) {
        [isPierced, beyond] = [true, ` ${node.nodes}`];
      } else if (node.value === ":host" || node.value === ":host-context") {
        part.text += `[${host}]${node.value === ":host" ? inner : `:is(${inner}, ${inner} *)`}`;
        lastHost = parts.length;
      } else if (beyond) {
        beyond += String(node).trim();
      } else {
        part[part.pseudoElement || vendor.selectors().isPseudoElement(node) ? "pseudoElement" : "text"] += String(node).trim();
      }
    }
    part.isInside &&= Boolean(part.text || part.pseudoElement || (beyond && !parts.length && !everyCompound));
    parts.push({ ...part, beyond });
  }
  const last = parts.findLastIndex((it) => it.isInside);
  const isMarked = (part, at) => part.isInside && at > lastHost && (everyCompound || at === last);
  return parts.map((it, at) => it.combinator + it.text + (isMarked(it, at) ? `[${own}]` : "") + it.pseudoElement + it.beyond).join("").trim();
}

const scope = (root, marks) => eachSelector(root, (selector) => scoped(selector, marks));

function renamed(selector, suffix, isGlobal) {
  for (const node of [...selector.nodes]) {
    if (node.type === "class" && !isGlobal) node.value += suffix;
    const isSwitch = node.value === ":global" || node.value === ":local";
    for (const inner of node.nodes ?? []) renamed(inner, suffix, isSwitch ? node.value === ":global" : isGlobal);
    if (isSwitch && !node.nodes.length) isGlobal = node.value === ":global";
    if (isSwitch) node.replaceWith(vendor.selectors().string({ value: String(node.nodes) }));
  }
  return String(selector);
}

function asModule(root, suffix) {
  // A class that composes another of the same file gets that one's rules.
  root.walkDecls("composes", (declaration) => {
    const names = /\sfrom\s/.test(declaration.value) ? [] : declaration.value.match(/[\w-]+/g);
    for (const name of names ?? []) {
      const pattern = new RegExp(`\\.${name}(?![\\w-])`, "g");
      root.walkRules((rule) => void (rule.selector = rule.selector.replace(pattern, (it) => `:is(${it}, ${declaration.parent.selector})`)));
    }
    declaration.remove();
  });
  eachSelector(root, (selector) => renamed(selector, suffix, false));
}

module.exports = { asModule, scope };
