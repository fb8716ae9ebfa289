// A probe acts on the page. Each says here whether it can apply, so that most pages are spared most probes.
const PROBES = {};

const probesThatApply = () => (window === top && document.body ? Object.keys(PROBES).filter((name) => PROBES[name]()) : []);

// What a probe found, in the shape that the rules' results have.
function sighted(rule, element, { undecided, related = [], state, ...data } = {}) {
  const check = { id: rule, data, related: related.map(numberOf).filter((it) => it !== null) };
  return { ...observation(rule, element, [check], !undecided), state };
}

const styleRules = () => allSheetFacts().flatMap((facts) => facts.rules);

// Whether any rule, under any media query, or any inline style has text that matches.
const stylesMention = (pattern) =>
  allSheetFacts().some((facts) => pattern.test(facts.text)) ||
  [...document.querySelectorAll("[style]")].some((it) => pattern.test(it.getAttribute("style")));

// After a change of viewport or media, other rules apply, and the page's scripts get their turn to react.
studio.restyle = async () => {
  if (inspected.runsScripts) await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  sheetFacts = new WeakMap();
  matched = new WeakMap();
  finishTransitions();
};

let restoreScrolling = () => {};

// Returns the number of tab stops that the probes follow, if the page has more.
studio.beginProbing = () => {
  restoreScrolling = addStyle("* { scroll-behavior: auto !important; caret-color: transparent !important }");
  return deepAll(FOCUSABLE).filter(takesTab).length > MOST_TAB_STOPS ? MOST_TAB_STOPS : null;
};

studio.endProbing = () => {
  focusedElement()?.blur();
  scrollTo(0, 0);
  restoreScrolling();
};
