// Finds what a CSS rule would match under hover or focus.
function queried(selector) {
  try {
    return [...document.querySelectorAll(selector)];
  } catch {
    return [];
  }
}

// The parts of a selector list that use a state, each without it.
const withoutState = (rule, state) =>
  fullSelector(rule).split(/,(?![^(]*\))/).filter((part) => part.match(state)).map((part) => part.replace(state, ":is(*)"));
