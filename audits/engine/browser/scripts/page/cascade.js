// Finds the declaration that gives an element a colour, by changing each candidate and seeing whether that shows.
const STATE_STAND_IN = /\[data-a11y-(hover|focus)]/g; // what the contrast probe puts in place of :hover and :focus
const MARKER = "rgb(1, 2, 3)";
const SINGLE_VARIABLE = /^var\(\s*(--[\w-]+)\s*(,.*)?\)$/s;
const LONGEST_CHAIN = 5;

function changesValue(style, name, owner, read) {
  const [value, priority, attribute] = [style.getPropertyValue(name), style.getPropertyPriority(name), owner.getAttribute("style")];
  style.setProperty(name, MARKER, priority);
  finishTransitions();
  const isMarked = read() === MARKER;
  if (style.parentRule) style.setProperty(name, value, priority);
  else owner.setAttribute("style", attribute);
  finishTransitions();
  return isMarked;
}

// `names` are the properties that can set it, and `read` gives its computed value.
function winningDeclaration(element, names, read) {
  for (const owner of lineage(element)) {
    const candidates = declarationsOn(owner).flatMap((style) => {
      const name = names.find((it) => style.getPropertyValue(it));
      const value = name && style.getPropertyValue(name).trim();
      return name && !/^(inherit|unset|currentcolor)$/i.test(value) ? [{ style, name, value }] : [];
    });
    const winner = candidates.length === 1 ? candidates[0] : candidates.find((it) => changesValue(it.style, it.name, owner, read));
    if (winner) return { ...winner, owner };
    if (candidates.length || (names[0] === "color" && owner.matches(COLOURED_BY_BROWSER))) return null;
  }
  return null;
}

// The declaration, then that of each custom property that it leads to.
function declarationChain(element, names) {
  const chain = [];
  let found = winningDeclaration(element, names, () => getComputedStyle(element).getPropertyValue(names[0]));
  while (found && chain.length < LONGEST_CHAIN) {
    const { style, name, value, owner } = found;
    const rule = style.parentRule;
    chain.push({ name, value, selector: rule?.selectorText.replaceAll(STATE_STAND_IN, ":$1"), sheet: rule?.parentStyleSheet?.href, node: rule ? null : numberOf(owner) });
    const variable = SINGLE_VARIABLE.exec(value)?.[1];
    found = variable && winningDeclaration(owner, [variable], () => getComputedStyle(owner).getPropertyValue(variable).trim());
  }
  return chain;
}

// The custom properties that hold a colour at this element.
function colourVariables(element) {
  const computed = getComputedStyle(element);
  const declared = [...lineage(element)].flatMap(declarationsOn).flatMap((style) => [...style]);
  const entries = [...new Set(declared)].filter((name) => name.startsWith("--")).map((name) => [name, computed.getPropertyValue(name).trim()]);
  return Object.fromEntries(entries.filter(([, value]) => !value.includes("(--") && CSS.supports("color", value)));
}
