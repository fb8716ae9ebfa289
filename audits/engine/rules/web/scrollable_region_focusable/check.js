// The arrow keys scroll a popup whose items are chosen by aria-activedescendant, while the focus stays where it is.
function isSteered(element) {
  const steers = (it) => element.contains(it) || it.contains(element) || (it.ariaControlsElements ?? []).some((popup) => popup.contains(element) || element.contains(popup));
  return [...element.getRootNode().querySelectorAll("[aria-activedescendant]")].some(steers);
}

const scrolls = axe.utils.getRule("scrollable-region-focusable").matches;
axe.configure({ rules: [{ id: "scrollable-region-focusable", matches: (element, ...rest) => scrolls(element, ...rest) && !isSteered(element) }] });
