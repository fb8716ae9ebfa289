// jQuery Validation ties these as it shows them, but the server does not.
const VALIDATED = "[asp-validation-for], [data-valmsg-for]";

function judge(element) {
  const { shownIf, component } = writtenOf(element);
  if (!(shownIf || component || LOOKS_LIKE_ERROR.test(wordsIn(classesOf(element))))) return null;
  const message = asMessage(element);
  if (!message?.isError || !(hasWords(element) || component || scripted.has(element)) || isFromLibrary(element)) return null;
  // Red alone may be a warning or a note that is always there.
  if (!shownIf && !message.isSure && !element.matches(VALIDATED) && !/\b(error\w*|invalid|validation message)\b/.test(lookOf(element))) return null;
  const field = !/summary/.test(lookOf(element)) && fieldBeside(element);
  // What comes before a field's label is about the whole form.
  if (!field || (precedes(element, field) && !(field.labels?.[0] && precedes(field.labels[0], element)))) return null;
  const failure = whyNotTied(element, field);
  // An error that names its field has the relation "available in text", which is enough for 1.3.1.
  const label = stemsIn([...(field.labels ?? [])].map(textOf).join(" "));
  return failure && { ...failure, meetsCriterion: label.length > 0 && label.every((it) => stemsIn(textOf(element)).includes(it)) };
}

definePlainRule("error-not-tied", MESSAGE_BOX, (element) => {
  const failure = judge(element);
  if (!failure || ancestorsOf(element, 3).some((it) => it.matches(MESSAGE_BOX) && judge(it))) return null;
  if (!element.matches(VALIDATED)) return failure;
  return [...(element.closest("form") ?? document).querySelectorAll(VALIDATED)].find(judge) === element ? { ...failure, isUnsure: true } : null;
}, { includesHidden: true });
