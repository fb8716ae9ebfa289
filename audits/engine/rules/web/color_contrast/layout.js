// axe gives up on text that overlaps something. In a template, which shows its branches together and has stand-ins for
// words, an overlap means nothing: the backgrounds of the elements around the text decide.
const OVERLAPS = ["bgOverlap", "elmPartiallyObscured", "elmPartiallyObscuring", "outsideViewport"];

RULES["color-contrast"].reconsider = (result) => {
  if (!inspected.isTemplate) return;
  result.incomplete = result.incomplete.filter((node) => {
    const [{ data }, { element }] = [node.any[0], node.node];
    const flat = OVERLAPS.includes(data?.messageKey) && element instanceof HTMLElement && flatColours(element);
    if (!flat) return true;
    if (flat.ratio >= parseFloat(data.expectedContrastRatio)) return false;
    if (flat.ratio === 1 || element.textContent.trim().length < 2) return !liesOverAnother(element) && flat.ratio > 1;
    Object.assign(data, { messageKey: undefined, contrastRatio: flat.ratio, fgColor: flat.text.toHexString(), bgColor: flat.behind.toHexString() });
    result.violations.push(node);
    return false;
  });
};
