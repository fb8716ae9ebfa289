// An empty element, or a symbol, whose class a condition chooses: a star of a rating, or a dot for a status.
const SPEAKS = "[aria-label], [aria-labelledby], [title], [role=img], [aria-hidden=true]";
const NEAR = 2; // levels up

// The names in the conditions of its class, as words.
const subjectsOf = (element) => [...boundTo(element, /class/).replace(/(?<!=)(["'`])[\w -]*\1/g, "").matchAll(/([\w$.]*[a-z][\w$]*)\s*(?:[<>=!]=*\s*[\w.]*\s*)?\?(?![.?])/gi)].map((it) => wordsIn(it[1]));

function isSign(element) {
  if (!element.matches("i, span") || element.hasAttribute(OPAQUE) || element.firstElementChild || /[\p{L}\p{N}]/u.test(textOf(element)) || !subjectsOf(element).length) return false;
  // In a control, it shows that control's state or is its name. Other rules judge those.
  return !element.closest(`${SPEAKS}, ${NATIVE_CONTROL}, ${CLICKABLE}, th, [role=button], [role=switch], [role=tab]`);
}

function isToldNearby(sign) {
  const around = ancestorsOf(sign, NEAR).at(-1);
  const codes = withParts(around).filter(hasWords).flatMap((it) => [writtenOf(it).values ?? [], it === around ? [] : (writtenOf(it).shownIf ?? [])].flat()).map(wordsIn);
  return around.querySelector(".sr-only, .visually-hidden") || subjectsOf(sign).some((subject) => codes.some((it) => ` ${it} `.includes(` ${subject} `)));
}

definePlainRule("icon-without-text", ":is(i, span)[class]", (sign) => {
  if (!isSign(sign) || isToldNearby(sign)) return null;
  // A row of signs that one value drives is one question.
  const isTwin = (it) => isSign(it) && subjectsOf(it)[0] === subjectsOf(sign)[0];
  return [...ancestorsOf(sign, NEAR).at(-1).querySelectorAll("i, span")].find(isTwin) === sign ? { isUnsure: true } : null;
});
