const HINT_CLASS = /(^|[\s_-])(hint|help-?(text|block)?|form-text|helper-text)($|\s)/i;
defineRule("hint-not-tied", `:is(${VISIBLE_FIELD}):not([aria-describedby], [aria-labelledby])`, (element) => {
  const hint = element.nextElementSibling;
  if (!hint?.matches("p, small, span, div") || !HINT_CLASS.test(hint.getAttribute("class") ?? "")) return null;
  return hint.textContent.trim() && !hint.closest("label") && !hint.querySelector(FOCUSABLE) ? { related: [hint] } : null;
});
