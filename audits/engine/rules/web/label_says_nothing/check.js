// The name of a kind of control, or words that were copied with a library's example. English only.
const KIND = /^(label|field|input|text ?(box|field|input|area)?|button|btn|icon( button)?|checkbox|radio|dropdown|untitled|aria label)( \d+)?$/;
const EXAMPLE = /^((default|small|large|disabled|basic|floating label) [\w ]*example|example (icon|text|button|input|select|textarea|label)\b.*|sizing example input|lorem ipsum.*)$/;
// A field whose own name says that it takes one of these is mislabelled by a word for a part of the interface.
const PERSONAL = /^((f|l|first|last|sur|user|full) ?name|e ?mail|phone|password|zip|postcode)$/;
const PART_OF_INTERFACE = /^(menu|info|form|item|value|data|select|option|enter|type here|here)$/;

definePlainRule("label-says-nothing", `${VISIBLE_FIELD}, :is(button, a[href])[aria-label]`, (control) => {
  const labels = control.ariaLabelledByElements?.length ? control.ariaLabelledByElements : control.ariaLabel ? [] : control.labels ?? [];
  const words = [...labels].map(textOf).join(" ") || control.ariaLabel || "";
  const name = wordsIn(words);
  const isPersonal = [control.name, control.id].some((it) => PERSONAL.test(wordsIn(it ?? "")));
  // A tag has a label and a message has a text, so a field may well ask for one.
  const isKind = KIND.test(name) && (isPersonal || (!labels.length && !/^(label|text|icon)$/.test(name)) || /\d/.test(name));
  return isEnglish(control) && (isKind || EXAMPLE.test(name) || (isPersonal && PART_OF_INTERFACE.test(name))) ? { words } : null;
});
