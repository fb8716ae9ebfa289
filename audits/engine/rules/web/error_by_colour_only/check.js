const IS_WRONG = /\b(errors?|invalid)\b/;

// Tailwind's `invalid:` and `aria-invalid:` are no conditions of the template's.
const isMarked = (field) => IS_WRONG.test(wordsIn(boundTo(field, /class/).replace(/[\w\]-]+:[\w[-]\S*/g, "")));
const mayTell = (element) => element.hasAttribute(OPAQUE) || IS_WRONG.test(wordsIn(`${writtenOf(element).values ?? ""} ${componentOf(element)}`)) || element.matches("[class*=feedback]");

definePlainRule("error-by-colour-only", `:is(${BOXED_FIELD})[class]:not([aria-describedby], [aria-errormessage])`, (field) =>
  isMarked(field) && ![...document.body.querySelectorAll("*")].some(mayTell) ? { undecided: true } : null,
);
