const HOVERS = ["mouseenter", "mouseover"];
const SETS = /\bset([A-Z]\w*)\(|([\w$]+)(?:\.value)?\s*=(?![=>])|([\w$]+)\.set\(/g;

// The values that a handler sets, as words.
const setBy = (element, events) => [...handlerOf(element, ...events).matchAll(SETS)].map((it) => wordsIn(it.slice(1).find(Boolean)));
const readsAny = (conditions, values) => conditions?.some((it) => !/^["'{\s]*(!|not\b)/.test(it) && values.some((value) => ` ${wordsIn(it)} `.includes(` ${value} `)));

definePlainRule("hover-handler-only", HOVERS.map((it) => `[${LISTENERS}~=${it}]`).join(), (element) => {
  const values = setBy(element, HOVERS);
  const near = withParts(element.parentElement);
  const shown = near.filter((it) => readsAny(writtenOf(it).shownIf, values) && (hasWords(it) || withParts(it).some((part) => part.matches(`${FOCUSABLE}, ${CLICKABLE}`))));
  if (!shown.length) return null;
  const openers = near.filter((it) => !shown.some((part) => part.contains(it)));
  const hearsFocus = openers.some((it) => listensTo(it, "focus", "focusin"));
  const opensByKeys = openers.some((it) => it.matches(FOCUSABLE) && setBy(it, ["click", ...KEY_EVENTS]).some((value) => values.includes(value)));
  return hearsFocus || opensByKeys ? null : {};
});
