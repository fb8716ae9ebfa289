// An instruction that names something only by its place, colour, size or shape. English only.
const THING = "(?:button|link|icon|menu|box|arrow|field|tab|panel|image|picture|item|option|column|list|section)s?";
const LOOK = "(?:red|green|blue|yellow|orange|purple|pink|brown|black|white|wide|narrow|tall|tiny|diagonal|crooked|grey|gray|round|square|circular|triangular|rectangular|oval|tilted|slanted|big|biggest|large|larger|largest|small|smaller|smallest|\\w+-shaped)";
const PLACE = "(?:on|to|at|in) (?:the|your) (?:(?:top|bottom|upper|lower)[ -])?(?:right|left)(?! of\\b)";
const SHAPE = "(?:circle|triangle|square|star|diamond|rectangle)(?=\\s*(?:[.,]|$|to\\b|for\\b))";
const NAMED = `(?! (?:labell?ed|named|called|marked|titled|["“'‘]))`;
const BY_THE_SENSES = new RegExp(`\\bthe (?:${THING} ${PLACE}|${LOOK} ${THING}|(?:${LOOK} )?${SHAPE}|(?:right|left)(?:-hand|most) ${THING})\\b${NAMED}`, "i");
// After a verb that tells people what to do, the thing may be called anything.
const INSTRUCTION = new RegExp(`\\b(?:click|press|select|choose|tap|use|see|find|follow)\\b[^.“"]{0,40}? ${PLACE}\\b${NAMED}`, "i");
const BY_ITS_LOOK = new RegExp(`\\b(?:click|press|select|choose|tap) (?:on )?the (${LOOK}) (?:${LOOK} )?(?:${THING}|ones?)\\b${NAMED}`, "i");
const SHOWN_IN_COLOUR = /\b(?:marked|shown|highlighted|outlined|coloured|colored|fields?|items?|rows?|dates?) (?:in|with) (?:red|green|blue|yellow|orange|bold|italics)\b/i;

const BLOCK = "p, li, div, section, main, form, body, label, legend, dd, td, figcaption, h1, h2, h3, h4, h5, h6";

definePlainRule("sensory-reference", BLOCK, (element) => {
  // Of a block that holds others, only the words outside those.
  const text = [...element.childNodes].filter((it) => !it.matches?.(`${BLOCK}, :has(${BLOCK}), script, style`) && it.nodeType !== Node.COMMENT_NODE).map((it) => it.textContent).join("").replace(/\s+/g, " ");
  const words = (BY_THE_SENSES.exec(text) ?? INSTRUCTION.exec(text) ?? BY_ITS_LOOK.exec(text) ?? SHOWN_IN_COLOUR.exec(text))?.[0];
  return words ? { undecided: true, words } : null;
});
