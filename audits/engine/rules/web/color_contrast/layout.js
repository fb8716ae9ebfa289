// axe gives up on text that overlaps something. In a template, which shows its branches together and has stand-ins for
// words, an overlap means nothing: the backgrounds of the elements around the text decide, each gradient by its stops.
const DECIDED_BY_BACKGROUNDS = ["bgOverlap", "elmPartiallyObscured", "elmPartiallyObscuring", "outsideViewport", "bgGradient", "nonBmp", "shortTextContent"];
const CLEARED_BY_BACKGROUNDS = ["emptyValue", "equalRatio", "bgImage", "pseudoContent"];
const ICON_RATIO = 3;

const liesOnPicture = (element) => {
  const isSolid = (style) => colourOf(style.backgroundColor).alpha === 1;
  return [...lineage(element)].map((it) => getComputedStyle(it)).find((it) => isSolid(it) || it.backgroundImage.includes("url("))?.backgroundImage.includes("url(");
};

RULES["color-contrast"].reconsider = (result) => {
  if (!inspected.isTemplate) return;
  // Where nothing paints a background axe assumes white, also under `color-scheme: dark`.
  if (canvasColour().getRelativeLuminance() < 0.5) {
    const isOnCanvas = ({ node }) => ![...lineage(node.element)].some(isPainted);
    const doubted = [...result.violations, ...result.passes].filter((it) => it.any[0]?.data?.contrastRatio && isOnCanvas(it));
    result.violations = result.violations.filter((it) => !doubted.includes(it));
    for (const node of doubted) node.any[0].data.messageKey = "bgOverlap";
    result.incomplete.push(...doubted);
  }
  result.incomplete = result.incomplete.filter((node) => {
    const [{ data }, { element }] = [node.any[0], node.node];
    if (![...DECIDED_BY_BACKGROUNDS, ...CLEARED_BY_BACKGROUNDS].includes(data?.messageKey) || !(element instanceof HTMLElement)) return true;
    const style = getComputedStyle(element);
    const colours = possibleColours(element);
    if (!colours.length || !colourOf(style.webkitTextFillColor).alpha) return true;
    const [worst, best] = [colours[0], colours.at(-1)];
    const mayBeIcon = element.textContent.trim() && !/\p{N}|\p{L}.*\p{L}/su.test(element.textContent);
    const required = mayBeIcon ? ICON_RATIO : parseFloat(data.expectedContrastRatio) || READABLE;
    if (worst.ratio >= required) return false;
    if (mayBeIcon || best.ratio >= required || best.ratio === 1 || CLEARED_BY_BACKGROUNDS.includes(data.messageKey) || liesOnPicture(element)) return true;
    Object.assign(data, { messageKey: undefined, contrastRatio: best.ratio, fgColor: best.text.toHexString(), bgColor: best.behind.toHexString() });
    result.violations.push(node);
    return false;
  });
};
