const HINT = /\b(hint|help ?(text|block)?|form text|helper( text)?|(field|form|input) (description|note))\b/;
const MUTED = /\b(muted|description|text (xs|sm) text (gray|slate)|text (gray|slate) \d+ text (xs|sm))\b/;

function isHint(note, field) {
  const look = wordsIn(classesOf(note));
  const isSmallPrint = precedes(field, note) && note.matches("small, p") && MUTED.test(look);
  return (HINT.test(look) || isSmallPrint) && hasWords(note) && !asMessage(note)?.isError && !isFromLibrary(note) && !note.querySelector(`${VISIBLE_FIELD}, button`);
}

definePlainRule("hint-not-tied", `:is(${VISIBLE_FIELD}):not([aria-describedby], [aria-labelledby])`, (field) => {
  const notes = [field.nextElementSibling, field.previousElementSibling, field.nextElementSibling?.nextElementSibling, field.closest("label") ? null : field.parentElement?.nextElementSibling];
  const hint = notes.find((it) => it?.matches("p, small, span, div") && isHint(it, field) && fieldBeside(it) === field);
  const failure = hint && whyNotTied(hint, field);
  return failure ? { ...failure, related: [hint] } : null;
});
