// axe gives up on text that overlaps something. In a template, which shows its branches together and has stand-ins for
// words, an overlap means nothing: the backgrounds of the elements around the text decide.
const OVERLAPS = ["bgOverlap", "elmPartiallyObscured", "elmPartiallyObscuring", "outsideViewport"];
const SYMBOLS = ["nonBmp", "shortTextContent"];
const ICON_RATIO = 3;

RULES["color-contrast"].reconsider = (result) => {
  if (!inspected.isTemplate) return;
  result.incomplete = result.incomplete.filter((node) => {
    const [{ data }, { element }] = [node.any[0], node.node];
    const flat = [...OVERLAPS, ...SYMBOLS].includes(data?.messageKey) && element instanceof HTMLElement && flatColours(element);
    if (!flat) return true;
    const mayBeIcon = !/\p{N}|\p{L}.*\p{L}/su.test(element.textContent);
    if (flat.ratio >= (mayBeIcon ? ICON_RATIO : parseFloat(data.expectedContrastRatio)) || flat.ratio === 1) return false;
    if (mayBeIcon) return true;
    Object.assign(data, { messageKey: undefined, contrastRatio: flat.ratio, fgColor: flat.text.toHexString(), bgColor: flat.behind.toHexString() });
    result.violations.push(node);
    return false;
  });
};
