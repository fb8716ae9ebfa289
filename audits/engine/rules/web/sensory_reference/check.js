// An instruction that names something only by its place, colour, size or shape. English only.
const THING = "(?:button|link|icon|menu|box|arrow|field|tab|panel|image|picture|item|option|column|list|section)s?";
const LOOK = "(?:red|green|blue|yellow|orange|purple|grey|gray|round|square|circular|triangular|rectangular|oval|tilted|slanted|big|biggest|large|larger|largest|small|smaller|smallest|\\w+-shaped)";
const PLACE = "(?:on|to|at|in) (?:the|your) (?:(?:top|bottom|upper|lower)[ -])?(?:right|left)(?! of\\b)";
const SHAPE = "(?:circle|triangle|square|star|diamond|rectangle)(?=\\s*(?:[.,]|$|to\\b|for\\b))";
const NAMED = `(?! (?:labell?ed|named|called|marked|titled|["“'‘]))`;
const BY_THE_SENSES = new RegExp(`\\bthe (?:${THING} ${PLACE}|${LOOK} ${THING}|(?:${LOOK} )?${SHAPE}|(?:right|left)(?:-hand|most) ${THING})\\b${NAMED}`, "i");
// After a verb that tells people what to do, the thing may be called anything.
const INSTRUCTION = new RegExp(`\\b(?:click|press|select|choose|tap|use|see|find|follow)\\b[^.“"]{0,40}? ${PLACE}\\b${NAMED}`, "i");

const BLOCK = "p, li, div, dd, td, figcaption, h1, h2, h3, h4, h5, h6";

definePlainRule("sensory-reference", BLOCK, (element) => {
  const text = element.querySelector(BLOCK) ? "" : textOf(element);
  const words = (BY_THE_SENSES.exec(text) ?? INSTRUCTION.exec(text))?.[0];
  return words ? { undecided: true, words } : null;
});
