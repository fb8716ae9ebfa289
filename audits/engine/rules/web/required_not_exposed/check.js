// An asterisk means "required" only to those who know the convention, and is often hidden from screen readers.
function captionOf(field) {
  if (field.labels.length) return [...field.labels].map((label) => label.textContent).join(" ");
  let before = field.previousSibling;
  while (before && !before.textContent.trim() && !before.matches?.(VISIBLE_FIELD)) before = before.previousSibling;
  return before?.textContent || field.placeholder || "";
}

const MAY_BE_REQUIRED = `:is(${VISIBLE_FIELD}):not([required], [aria-required], [disabled], [readonly], [type=radio])`;

defineRule("required-not-exposed", MAY_BE_REQUIRED, (element) => (/\*[\s:]*$/.test(captionOf(element)) ? {} : null));
