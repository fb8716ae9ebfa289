// What is left of an error's words when these are taken away says what is wrong. English only.
const FILLER = new Set(stemsIn("please invalid error wrong incorrect correctly correct bad value values field fields input entry data fill out check fix enter valid not"));
const SAYS_WRONG = /\b(invalid|error|wrong|incorrect|correctly|bad|not valid)\b/i;
const SAYS_VALUE = /\b(value|field|input|entry)\b/i;

const isError = (element) => LOOKS_LIKE_ERROR.test(wordsIn(`${classesOf(element)} ${element.id}`));

// A field may refer to hidden text, and a live region beside it may speak in its place.
const isToldOtherwise = (error) =>
  (error.id && document.querySelector(`[aria-describedby~="${CSS.escape(error.id)}"]`)) || childrenOf(error.parentElement).some((it) => it !== error && it.matches(LIVE));

definePlainRule("error-says-nothing", ":is(div, p, span, small):is([class*=err i], [id*=err i], [class*=invalid])", (element) => {
  const text = textOf(element);
  if (!text || element.childElementCount || !isError(element) || !isEnglish(element) || !element.checkVisibility(SHOWN)) return null;
  const field = fieldBeside(element) ?? (element.closest("form") ?? element.parentElement).querySelector(VISIBLE_FIELD);
  if (!field?.labels) return null;
  if (element.matches("[aria-hidden=true]") && hasWords(element) && !isToldOtherwise(element)) {
    return { fault: "This error is shown, but hidden from assistive technology." };
  }
  const named = [...(element.closest("form")?.querySelectorAll("label") ?? [])].filter((it) => it.control && stemsIn(textOf(it)).length && stemsIn(textOf(it)).every((stem) => stemsIn(text).includes(stem)));
  const legends = stemsIn([...document.querySelectorAll("legend")].map(textOf).join(" "));
  if (!inspected.isTemplate && !fieldBeside(element) && new Set(named.map(textOf)).size < named.length && !stemsIn(text).some((it) => legends.includes(it))) {
    return { fault: "This error names a label that several fields have, and does not say which is meant." };
  }
  const rest = stemsIn(text).filter((it) => !FILLER.has(it));
  const label = stemsIn([...field.labels].map(textOf).join(" "));
  // "Invalid email" is a little help, and "Invalid value for email" no more.
  const isEmpty = SAYS_WRONG.test(text) && (!rest.length || (SAYS_VALUE.test(text) && rest.every((it) => label.includes(it))));
  return isEmpty ? { fault: `“${text}” does not say what is wrong with the entry.` } : null;
}, { includesHidden: true });
