// The name of a kind of control, or words that were copied with a library's example. English only.
const KIND = /^(label|field|input|text ?(box|field|input|area)?|button|btn|icon( button)?|checkbox|radio|dropdown|untitled|aria label)( \d+)?$/;
const EXAMPLE = /^((default|small|large|disabled|basic|floating label) [\w ]*example|example (icon|text|button|input|select|textarea|label)\b.*|sizing example input|lorem ipsum.*)$/;
// A field whose own name says that it takes one of these is mislabelled by a word for a part of the interface.
const PERSONAL = /^((f|l|first|last|sur|user|full) ?name|e ?mail|phone|password|zip|postcode)$/;
const PART_OF_INTERFACE = /^(menu|info|form|item|value|data|select|option)$/;
const ONLY_ITS_MARKS = /^\s*[*:][*:\s]*$/; // what a component adds to a label that it was not given
const ACTION = /^(go|ok|submit|click here|enter|type here)$/;

definePlainRule("label-says-nothing", `${VISIBLE_FIELD}, :is(button, a[href])[aria-label]`, (control) => {
  const given = [...(control.ariaLabelledByElements?.length ? control.ariaLabelledByElements : (control.labels ?? []))];
  // Those who see the page go by the labels that it shows.
  const labels = given.some((it) => it.checkVisibility()) ? given.filter((it) => it.checkVisibility()) : given;
  const words = [...labels].map(textOf).join(" ") || control.ariaLabel || "";
  if (labels.length && !control.ariaLabel && ONLY_ITS_MARKS.test(words) && !labels.some((it) => withParts(it).some((part) => part.matches("img, svg") || hasGeneratedWords(part)))) return { words };
  const name = wordsIn(words);
  const isPersonal = [control.name, control.id].some((it) => PERSONAL.test(wordsIn(it ?? "")));
  // A tag has a label and a message has a text, so a field may well ask for one.
  const isKind = KIND.test(name) && (isPersonal || (!labels.length && !/^(label|text|icon)$/.test(name)) || /\d/.test(name));
  return isEnglish(control) && (isKind || EXAMPLE.test(name) || (isPersonal && PART_OF_INTERFACE.test(name)) || (control.matches(BOXED_FIELD) && ACTION.test(name))) ? { words } : null;
});
