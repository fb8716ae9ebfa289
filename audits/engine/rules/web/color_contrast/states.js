// Contrast under hover and under focus.
const STATES = { hover: [/(?<!\\):hover/g, "the pointer is over it"], focus: [/(?<!\\):focus(-visible)?(?![\w-])/g, "it has focus"] };
const MOST_KINDS = 25;

const recolouring = (state) => rulesForPage().filter((rule) => rule.selectorText.match(state) && isInForce(rule) && /[{;]\s*(color|background|--)/.test(textOfRule(rule)));

PROBES.states = () => stylesMention(/:(hover|focus)[^{}]*\{[^}]*(color|background)/);

const faintText = (context, state, rules = ["color-contrast"]) =>
  whileUnchanged(async () => {
    const runOnly = rules.filter((id) => inspected.runsScripts || hasSuspect(RULES[id], context));
    if (!runOnly.length) return [];
    const results = await runAxe(context, { runOnly, iframes: false, selectors: false, preload: false });
    for (const result of results) RULES[result.id].reconsider?.(result);
    return results.flatMap((result) => result.violations.map((node) => ({ ...observe(result.id, node, true), state })));
  });

// An attribute has the specificity of a pseudo-class, so the cascade stays as it is. Returns what undoes it.
// A change of selector makes the browser index the whole sheet again, so the sheets that templates share keep theirs.
function withStandIn(rules, pattern, attribute) {
  const widened = (selector) => selector.replace(pattern, `:is($&, [${attribute}])`);
  const levels = new Set(rules.flatMap(function around(rule) { return rule ? [rule, ...around(rule.outer)] : []; }));
  const sources = new Set([...levels].map((it) => it.source).filter((it) => it.selectorText.match(pattern) && !it.selectorText.includes(attribute)));
  const written = new Map([...levels, ...sources].map((it) => [it, it.selectorText]));
  for (const [holder, selector] of written) holder.selectorText = widened(selector);
  // What an outer rule declares is not about colour, and must not follow the stand-in on a page without the inner one.
  const stays = (holder) => inspected.isTemplate && sources.has(holder) && !holder.cssRules.length;
  return () => written.forEach((selector, holder) => stays(holder) || (holder.selectorText = selector));
}

studio.faintInStates = async () => {
  const found = [];
  for (const [name, [pattern, words]] of Object.entries(STATES)) {
    const rules = recolouring(pattern);
    const styled = new Set(rules.flatMap((rule) => withoutState(rule, pattern)).flatMap(queried));
    const controls = tabStops().filter((it) => styled.has(it) && it.textContent.trim() && isSeen(it));
    const samples = [...new Map(controls.toReversed().map((it) => [kindOf(it), it])).values()].slice(-MOST_KINDS);
    if (!samples.length) continue;
    // The pointer is over all that is around an element too.
    const marked = samples.flatMap((it) => (name === "hover" ? [...lineage(it)] : it));
    const undo = withStandIn(rules, pattern, `data-a11y-${name}`);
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
