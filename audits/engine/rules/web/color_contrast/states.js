// Contrast under hover and under focus.
const STATES = { hover: [/(?<!\\):hover/g, "the pointer is over it"], focus: [/(?<!\\):focus(-visible)?(?![\w-])/g, "it has focus"] };
const MOST_KINDS = 25;

const recolouring = (state) => rulesForPage().filter((rule) => rule.selectorText.match(state) && isInForce(rule) && /[{;]\s*(color|background|--)/.test(textOfRule(rule)));

PROBES.states = () => stylesMention(/:(hover|focus)[^{}]*\{[^}]*(color|background)/);

async function faintText(context, state, rules = ["color-contrast"]) {
  const results = await axe.run(context, { runOnly: rules, reporter: "raw-nodes", iframes: false, selectors: false, elementRef: true, preload: false });
  for (const result of results) RULES[result.id].reconsider?.(result);
  return results.flatMap((result) => result.violations.map((node) => ({ ...observe(result.id, node, true), state })));
}

// An attribute has the specificity of a pseudo-class, so the cascade stays as it is. Returns what undoes it.
function withStandIn(rules, pattern, attribute) {
  const levels = new Set(rules.flatMap(function around(rule) { return rule ? [rule, ...around(rule.outer)] : []; }));
  const holders = new Set([...levels].flatMap((it) => [it, it.source]).filter((it) => it.selectorText.match(pattern)));
  const written = new Map([...holders].map((it) => [it, it.selectorText]));
  for (const [holder, selector] of written) holder.selectorText = selector.replace(pattern, `[${attribute}]`);
  return () => written.forEach((selector, holder) => (holder.selectorText = selector));
}

studio.faintInStates = async () => {
  const found = [];
  for (const [name, [pattern, words]] of Object.entries(STATES)) {
    const reached = new Map(recolouring(pattern).map((rule) => [rule, withoutState(rule, pattern).flatMap(queried)]));
    const styled = new Set([...reached.values()].flat());
    const controls = tabStops().filter((it) => styled.has(it) && it.textContent.trim() && isSeen(it));
    const samples = [...new Map(controls.toReversed().map((it) => [kindOf(it), it])).values()].slice(-MOST_KINDS);
    if (!samples.length) continue;
    // The pointer is over all that is around an element too.
    const marked = samples.flatMap((it) => (name === "hover" ? [...lineage(it)] : it));
    const undo = withStandIn([...reached.keys()].filter((rule) => reached.get(rule).length), pattern, `data-a11y-${name}`);
    for (const element of marked) element.setAttribute(`data-a11y-${name}`, "");
    matched = new WeakMap();
    finishTransitions();
    // A pseudo-element that slides in behind the text is not followed.
    found.push(...(await faintText(samples, words)).filter((it) => !it.declared.decorated));
    for (const element of marked) element.removeAttribute(`data-a11y-${name}`);
    undo();
    matched = new WeakMap();
    finishTransitions();
  }
  return found;
};
