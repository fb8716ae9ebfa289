// Finds the declaration that gives an element a colour, by trying each candidate and seeing whether that shows.
const MARKER = "rgb(1, 2, 3)";
const TAILWIND_OWN = /^--(tw-|color-([a-z-]+-\d+|black|white)$)/;
const LONGEST_CHAIN = 5;

// What `read` gives while the style has this value.
function readWith(style, name, value, priority, owner, read) {
  const [was, wasPriority, attribute] = [style.getPropertyValue(name), style.getPropertyPriority(name), owner.getAttribute("style")];
  style.setProperty(name, value, priority);
  finishTransitions();
  const result = read();
  if (style.parentRule) style.setProperty(name, was, wasPriority);
  else if (attribute === null) (owner.getAttribute("style"), owner.removeAttribute("style")); // reading it first, or Chromium leaves an empty one
  else owner.setAttribute("style", attribute);
  finishTransitions();
  return result;
}

// To change a rule makes the browser index its whole sheet again, so the candidates are first tried as inline styles.
function winnerAmong(candidates, owner, read) {
  if (candidates.length < 2) return candidates[0];
  const value = read();
  const alike = candidates.filter((it) => readWith(inlineStyleOf(owner), it.name, it.value, "important", owner, read) === value);
  if (alike.length < 2) return alike[0];
  return alike.findLast(({ style, name }) => readWith(style, name, MARKER, style.getPropertyPriority(name), owner, read) === MARKER);
}

// `names` are the properties that can set it. The first is the one that is computed.
function winningDeclaration(element, names) {
  for (const owner of lineage(element)) {
    const winner = rememberedByStyle(owner, `winner ${names}`, () => {
      const candidates = [{ style: inlineStyleOf(owner) }, ...rulesOn(owner)].flatMap((rule) => {
        const name = names.find((it) => rule.style?.getPropertyValue(it));
        return name ? [{ rule, style: rule.style, name, value: rule.style.getPropertyValue(name).trim() }] : [];
      });
      const found = winnerAmong(candidates, owner, () => getComputedStyle(owner).getPropertyValue(names[0]).trim());
      return found && { rule: found.rule.source && found.rule, name: found.name, value: found.value };
    });
    if (winner && !/^(inherit|unset|currentcolor)$/i.test(winner.value)) return { ...winner, rule: winner.rule ?? { style: inlineStyleOf(owner) }, owner };
    if (!winner && names[0] === "color" && owner.matches(COLOURED_BY_BROWSER)) return null;
  }
  return null;
}

// The one custom property that gives a value its colour: `var(--ink)`, but also `hsl(var(--ink) / var(--opacity))`.
function variableIn({ value, owner }) {
  const computed = getComputedStyle(owner);
  const names = [...value.matchAll(/var\(\s*(--[\w-]+)/g)].map((found) => found[1]).filter((name) => !/^[\d.]*%?$/.test(computed.getPropertyValue(name).trim()));
  return names.length === 1 || value.startsWith("var(") ? names[0] : null;
}

const builtRuleOf = (rule) => rule.style.getPropertyValue("--a11y-rule").trim();

// The declaration, then that of each custom property that it leads to.
function declarationChain(found) {
  const chain = [];
  while (found && chain.length < LONGEST_CHAIN) {
    const { rule, name, value, owner } = found;
    chain.push({ name, value, selector: rule.written, builtRule: builtRuleOf(rule), sheet: rule.source?.parentStyleSheet?.href, node: numberOf(owner) });
    const variable = variableIn(found);
    found = variable && winningDeclaration(owner, [variable]);
  }
  return chain;
}

// The custom properties that hold a colour at this element.
function colourVariables(element) {
  const namesIn = (style) => [...(style ?? [])].filter((name) => name.startsWith("--"));
  const namesOn = (it) => rememberedByStyle(it, "variables", () => [...namesIn(inlineStyleOf(it)), ...rulesOn(it).flatMap((rule) => (rule.variables ??= namesIn(rule.style)))]);
  const holders = [...lineage(element)].filter((it) => namesOn(it).length);
  if (!holders.length) return {};
  return rememberedByStyle(holders[0], "colours", () => {
    const computed = getComputedStyle(holders[0]);
    const entries = [...new Set(holders.flatMap(namesOn))].map((name) => [name, computed.getPropertyValue(name).trim()]);
    return Object.fromEntries(entries.filter(([name, value]) => !TAILWIND_OWN.test(name) && !value.includes("(--") && CSS.supports("color", value)));
  });
}
