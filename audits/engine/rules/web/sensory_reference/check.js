// An instruction that names a control only by its place, colour or shape. English only.
const CONTROL_WORD = "(?:button|link|icon|menu|box|arrow|field|tab|panel)s?";
const BY_THE_SENSES = new RegExp(
  `\\bthe (?:${CONTROL_WORD} (?:on|to|at) the (?:right|left)|(?:red|green|blue|yellow|orange|round|square|circular) ${CONTROL_WORD})\\b(?! (?:labell?ed|named|called|marked|["“'‘]))`,
  "i",
);

defineRule("sensory-reference", "p, li", (element) => {
  const words = !element.querySelector("p, li") && BY_THE_SENSES.exec(element.textContent.replace(/\s+/g, " "))?.[0];
  return words ? { undecided: true, words } : null;
});
