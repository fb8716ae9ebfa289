// axe gives up on text that overlaps something. In a template, which shows its branches together and has stand-ins for
// words, an overlap means nothing: the backgrounds of the elements around the text decide, each gradient by its stops.
const DECIDED_BY_BACKGROUNDS = ["bgOverlap", "elmPartiallyObscured", "elmPartiallyObscuring", "outsideViewport", "bgGradient", "nonBmp", "shortTextContent", "emptyValue"];
const CLEARED_BY_BACKGROUNDS = ["equalRatio", "bgImage", "pseudoContent"];
const ICON_RATIO = 3;

const liesOnPicture = (element) => {
  const isSolid = (style) => colourOf(style.backgroundColor).alpha === 1;
  return [...lineage(element)].map((it) => getComputedStyle(it)).find((it) => isSolid(it) || it.backgroundImage.includes("url("))?.backgroundImage.includes("url(");
};

// A field's text has no characters whose pixels could be read. An arrow or an icon at its edge is not behind that text.
function isReadableField({ node }) {
  if (node.fromFrame || !node.element.matches(BOXED_FIELD)) return false;
  const style = getComputedStyle(node.element);
  const layers = style.backgroundImage.replaceAll("linear-gradient(rgba(0, 0, 0, 0), rgba(0, 0, 0, 0))", "");
  const hasOnlyIcons = layers.includes("url(") && !layers.includes("gradient(") && style.backgroundRepeat.startsWith("no-repeat") && !/cover|100%/.test(style.backgroundSize);
  const fill = colourOf(style.backgroundColor);
  return hasOnlyIcons && fill.alpha === 1 && style.opacity === "1" && contrastOf(colourOf(style.color), fill) >= READABLE;
}

RULES["color-contrast"].reconsider = (result) => {
  result.incomplete = result.incomplete.filter((it) => !isReadableField(it));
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
