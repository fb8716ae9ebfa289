// CSS that shows links on hover, and nothing that shows them to a keyboard.
const SHOWS = (style) => /^(block|flex|grid|inline.*|revert)$/.test(style.display) || style.visibility === "visible";

defineRule("hover-only", "html", () => {
  if (!stylesMention(/:hover/)) return null;
  const showing = styleRules().filter((rule) => SHOWS(rule.style));
  const shownOn = (state) => selectedUnder(state, showing);
  const byKeys = new Set(shownOn(/:focus(-within|-visible)?|:checked|:target|\[(open|aria-expanded[^\]]*)]|\.(is-)?(open|show|active|expanded)\b/g));
  const menu = shownOn(/:hover/g).find(
    (it) => !it.checkVisibility({ visibilityProperty: true }) && it.parentElement.checkVisibility({ visibilityProperty: true }) && it.querySelector(FOCUSABLE) && !byKeys.has(it),
  );
  return menu ? { undecided: inspected.runsScripts || inspected.isTemplate, related: [menu] } : null;
});
