// Text that is made to look like a heading: by its styles, or by its classes where those are all that the source shows.
const LARGER = 1.2;
const SAYS_HEADING = /(^|\s)(h[1-6]|display-\d|text-h[1-6]|((page|section|card|panel|modal|dialog|form|widget|box)[-_]+)?(title|heading))(\s|$)/i;
const SAYS_LARGE = /(^|\s)(\w+:)?(text-[2-9]xl|text-\[(2[2-9]|[3-9]\d)px]|fs-[1-3])(\s|$)/;
const SAYS_FAIRLY_LARGE = /(^|\s)(\w+:)?(text-(xl|lg|\[(1[89]|2[01])px])|fs-[45])(\s|$)/;
const SAYS_BOLD = /(^|\s)(font-(semi|extra)?bold|font-medium|font-black|fw-(semi)?bold)(\s|$)/;
const HEADS_NOTHING = `a, button, label, legend, summary, caption, li, td, th, dt, dd, nav, footer, figure, blockquote, ${HEADING}, ${CLICKABLE}, [aria-hidden=true], [role]:not([role=main], [role$=dialog], [role=region], [role=tabpanel])`;
const WORDS = /^\p{Lu}.{2,60}[\p{L}?]$/u;
const LEVELS = 2; // a heading may share a row or two with buttons

// Words of its own, or a value that is a title or a name. A price or a count is large too.
function isWorded(element) {
  const [text, { values = [] }] = [textOf(element), writtenOf(element)];
  if (!UNKNOWN.test(text)) return WORDS.test(text);
  const words = text.replace(UNKNOWN, "").trim();
  return values.length === 1 && /(title|heading|\.name)\W*$/i.test(values[0]) && (words.length < 3 || WORDS.test(words));
}

// What follows it, or follows the row that it opens.
function contentAfter(element) {
  const parts = [element, ...ancestorsOf(element, LEVELS)].filter((it) => !it.matches("body, main") && textOf(it).startsWith(textOf(element)));
  const isContent = (it) => textOf(it).length >= 2 * textOf(element).length || UNKNOWN.test(textOf(it)) || withParts(it).some((part) => part.matches(`${VISIBLE_FIELD}, table, [${OPAQUE}]`) || writtenOf(part).repeats);
  for (const part of parts) {
    for (let it = part.nextElementSibling; it; it = it.nextElementSibling) if (!it.matches("button, a, script, style") && isContent(it)) return it;
  }
  return null;
}

const styleOfWords = (element) => getComputedStyle(element.firstElementChild?.textContent.trim() === textOf(element) ? element.firstElementChild : element);
const isBoldBlock = (element) => getComputedStyle(element).display !== "inline" && styleOfWords(element).fontWeight >= 600;

function standsOut(element, content) {
  const [own, body] = [styleOfWords(element), getComputedStyle(content)];
  return body.fontWeight < 600 && parseFloat(own.fontSize) >= LARGER * parseFloat(body.fontSize);
}

definePlainRule("fake-heading", "p, div, span[class]", (element) => {
  if (element.childElementCount > 1 || element.querySelector(":not(b, strong, span, font)") || !isWorded(element) || element.closest(HEADS_NOTHING)) return null;
  const classes = classesOf(element);
  const [isNamed, isBold] = [SAYS_HEADING.test(classes), SAYS_BOLD.test(classes)];
  const isLarge = SAYS_LARGE.test(classes) || (isBold && SAYS_FAIRLY_LARGE.test(classes));
  const content = (isNamed || isLarge || isBoldBlock(element)) && contentAfter(element);
  if (!content || !(isNamed || isLarge || standsOut(element, content))) return null;
  // Beside a real heading it is a subtitle, in a page's banner the site's name, and in a loop one line of an item.
  const isBeside = [element.previousElementSibling, element.nextElementSibling].some((it) => it?.matches(HEADING) || (it?.matches("div") && it.firstElementChild?.matches(HEADING) && it.childElementCount === 1));
  if (isBeside || loopAround(element) || element.closest("body > header, [class*=logo], [class*=brand]") || element.closest(`[${OPAQUE}]`)?.localName.match(/title|head|label|button|link/)) return null;
  const isAName = writtenOf(element).values?.some((it) => !/title|heading/i.test(it));
  return { isUnsure: !inspected.isTemplate || isAName || !(isLarge || (isNamed && !document.querySelector(HEADING))) };
});
