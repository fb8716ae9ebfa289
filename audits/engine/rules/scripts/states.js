// Finds what a CSS rule would match under hover or focus, and gives elements the look that they have then.
const INTERACTIONS = { hover: [/(?<!\\):hover/g, "the pointer is over it"], focus: [/(?<!\\):focus(-visible)?(?![\w-])/g, "it has focus"] };

function queried(selector) {
  try {
    return [...document.querySelectorAll(selector)];
  } catch {
    return [];
  }
}

// The parts of a selector list that use a state, each without it. The colon in a class such as `md:hover:block` starts no state.
const withoutState = (rule, state) =>
  rule.selectorText.replaceAll("\\:", "\\00003a").split(/,(?![^(]*\))/).filter((part) => part.match(state)).map((part) => part.replace(state, ":is(*)"));

const selectedUnder = (state, rules) => rules.flatMap((rule) => withoutState(rule, state)).flatMap(queried);
const rulesUnder = (state) => rulesForPage().filter((rule) => rule.selectorText.match(state) && isInForce(rule));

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

// Returns what takes the elements out of the state again.
function enterState(name, rules, elements) {
  const attribute = `data-a11y-${name}`;
  const undo = withStandIn(rules, INTERACTIONS[name][0], attribute);
  const mark = (isOn) => {
    for (const element of elements) element.toggleAttribute(attribute, isOn);
    if (!isOn) undo();
    matched = new WeakMap();
    finishTransitions();
  };
  mark(true);
  return () => mark(false);
}
