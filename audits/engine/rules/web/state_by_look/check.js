// Not a control's state, which state-not-exposed judges, but an item's: a task that is done, a message that is unread.
const STATE = /\b(completed?|done|unread|online|offline|overdue|expired|sold out|line through)\b/;
const NEAR = 2; // levels up

definePlainRule("state-by-look", ":is(li, tr, div, p, span, h2, h3, h4, h5, h6)[class]", (element) => {
  const source = boundTo(element, /class/).replace(/[\w\]-]+:[\w[-]\S*/g, "");
  const state = /\?|&&|\{[^}]*:|\[class\./.test(source) && STATE.test(wordsIn(source)) && STATE.exec(wordsIn(UNKNOWN.test(classesOf(element)) ? source : classesOf(element).replace(/\S+:\S+/g, "")))?.[0];
  if (!state || element.matches(":empty")) return null;
  const around = element.matches("li, tr") ? element : ancestorsOf(element, NEAR).at(-1);
  const tells = (it) => {
    const { values = [], shownIf = [] } = writtenOf(it);
    const codes = [...values, ...(hasWords(it) && it !== around ? shownIf : []), boundTo(it, /aria-/)];
    return it.matches("[type=checkbox], [aria-checked], [aria-pressed], [aria-current]") || /check|switch/i.test(componentOf(it)) || /status|state/i.test(values.join()) || codes.some((code) => STATE.test(wordsIn(code)));
  };
  const isInside = ancestorsOf(element, NEAR + 1).some((it) => STATE.test(wordsIn(boundTo(it, /class/))));
  return isInside || withParts(around).some(tells) || STATE.test(wordsIn(textOf(around))) ? null : { isUnsure: true, state: state.replace("line through", "struck out") };
});
