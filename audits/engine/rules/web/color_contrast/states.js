// Contrast under hover, under focus and in the dark scheme.
const STATES = { hover: [/:hover/g, "the pointer is over it"], focus: [/:focus(-visible)?(?![\w-])/g, "it has focus"] };
const MOST_KINDS = 25;

const recolouring = (state) => styleRules().filter((rule) => rule.selectorText.match(state) && (rule.style.color || rule.style.backgroundColor || rule.style.background));

PROBES.states = () => stylesMention(/:(hover|focus)[^{}]*\{[^}]*(color|background)/);
PROBES.darkScheme = () => stylesMention(/prefers-color-scheme|light-dark\(|color-scheme:[^;}]*dark/) || document.querySelector("meta[name=color-scheme][content*=dark]");

async function faintText(context, state) {
  const [result] = await axe.run(context, { runOnly: ["color-contrast"], reporter: "raw-nodes", iframes: false, selectors: false, elementRef: true, preload: false });
  return result.violations.map((node) => ({ ...observe("color-contrast", node, true), state }));
}

// An attribute has the specificity of a pseudo-class, so the cascade stays as it is.
studio.faintInStates = async () => {
  const found = [];
  for (const [name, [pattern, words]] of Object.entries(STATES)) {
    const rules = recolouring(pattern);
    const styled = new Set(rules.flatMap((rule) => withoutState(rule, pattern)).flatMap(queried));
    const controls = tabStops().filter((it) => styled.has(it) && it.textContent.trim() && isSeen(it));
    const samples = [...new Map(controls.toReversed().map((it) => [kindOf(it), it])).values()].slice(-MOST_KINDS);
    if (!samples.length) continue;
    const written = new Map(rules.map((rule) => [rule, rule.selectorText]));
    // The pointer is over all that is around an element too.
    const marked = samples.flatMap((it) => (name === "hover" ? [...lineage(it)] : it));
    for (const rule of rules) rule.selectorText = rule.selectorText.replace(pattern, `[data-a11y-${name}]`);
    for (const element of marked) element.setAttribute(`data-a11y-${name}`, "");
    matched = new WeakMap();
    finishTransitions();
    found.push(...(await faintText(samples, words)));
    for (const element of marked) element.removeAttribute(`data-a11y-${name}`);
    for (const [rule, selector] of written) rule.selectorText = selector;
    matched = new WeakMap();
    finishTransitions();
  }
  return found;
};

studio.faintInTheDark = () => faintText(document, "the dark scheme is on");
