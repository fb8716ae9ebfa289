// Contrast under hover and under focus.
const MOST_KINDS = 25;

const recolouring = (state) => rulesUnder(state).filter((rule) => /[{;]\s*(color|background|--)/.test(textOfRule(rule)));

PROBES.states = () => stylesMention(/:(hover|focus)[^{}]*\{[^}]*(color|background)/);

const faintText = (context, state, rules = ["color-contrast"]) =>
  whileUnchanged(async () => {
    const due = rules.filter((id) => inspected.runsScripts || hasSuspect(RULES[id], context));
    const results = await runAxe(context, due, { iframes: false, selectors: false, preload: false });
    return results.flatMap((result) => result.violations.map((node) => ({ ...observe(result.id, node, true), state })));
  });

studio.faintInStates = async () => {
  const found = [];
  for (const [name, [pattern, words]] of Object.entries(INTERACTIONS)) {
    const rules = recolouring(pattern);
    const styled = new Set(selectedUnder(pattern, rules));
    const controls = tabStops().filter((it) => styled.has(it) && it.textContent.trim() && isSeen(it));
    const samples = [...new Map(controls.toReversed().map((it) => [kindOf(it), it])).values()].slice(-MOST_KINDS);
    if (!samples.length) continue;
    // The pointer is over all that is around an element too.
    const marked = samples.flatMap((it) => (name === "hover" ? [...lineage(it)] : it));
    const leave = enterState(name, rules, marked);
    // A pseudo-element that slides in behind the text is not followed.
    found.push(...(await faintText(samples, words)).filter((it) => !it.declared.decorated));
    leave();
  }
  return found;
};
