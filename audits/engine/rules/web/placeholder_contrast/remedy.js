// A pseudo-element takes no inline style to try, so of the rules for it the last one with a class is taken to win.
RULES["placeholder-contrast"].remedy = (field) => {
  const isForIt = ({ selectorText }) => selectorText.includes("::placeholder") && matchesSafely(field, selectorText.replaceAll("::placeholder", ":is(*)"));
  const rules = rulesForPage().filter((rule) => isForIt(rule) && isInForce(rule) && rule.style.color);
  const rule = rules.findLast((it) => it.own) ?? rules.at(-1);
  return colourSources(field, rule ? { rule, name: "color", value: rule.style.color, owner: field } : null);
};
