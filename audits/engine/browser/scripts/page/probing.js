// A probe acts on the page. Each says here whether it can apply, so that most pages are spared most probes.
const PROBES = {};

const probesThatApply = () => (window === top && document.body ? Object.keys(PROBES).filter((name) => PROBES[name]()) : []);

// What a probe found, in the shape that the rules' results have.
function sighted(rule, element, { undecided, related = [], state, ...data } = {}) {
  const check = { id: rule, data, related: related.map(numberOf).filter((it) => it !== null) };
  return { ...observation(rule, element, [check], !undecided), state };
}

const styleRules = () => allSheetFacts().flatMap((facts) => facts.rules);

// Whether a rule for the page, under any media query, or an inline style has text that matches. A script may add any class.
function stylesMention(pattern) {
  const texts = remembered(document, "texts", () => [
    (inspected.runsScripts ? allSheetFacts().flatMap((facts) => facts.all) : rulesForPage()).map(textOfRule).join(""),
    ...[...document.querySelectorAll("[style]")].map((it) => it.getAttribute("style")),
  ]);
  return texts.some((text) => pattern.test(text));
}

// After a change of viewport or media, other rules apply, and the page's scripts get their turn to react.
studio.restyle = async () => {
  if (inspected.runsScripts) await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  if (inspected.runsScripts) sheetFacts = new WeakMap();
  mediaMatches = new Map();
  matched = new WeakMap();
  finishTransitions();
};

const STEADY = "* { scroll-behavior: auto !important; caret-color: transparent !important }";

// Returns the number of tab stops that the probes follow, if the page has more.
studio.beginProbing = () => {
  if (!document.adoptedStyleSheets.some((it) => it.ourText === STEADY)) addStyle(STEADY); // it stays, since each change restyles all
  return deepAll(FOCUSABLE).filter(takesTab).length > MOST_TAB_STOPS ? MOST_TAB_STOPS : null;
};

studio.endProbing = () => {
  focusedElement()?.blur();
  scrollTo(0, 0);
};
