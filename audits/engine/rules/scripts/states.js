// Finds what a CSS rule would match under hover or focus.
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
