const legendOf = (fieldset) => fieldset.querySelector(":scope > legend");
const lacksWords = (fieldset) => !legendOf(fieldset)?.textContent.trim();

defineRule("fieldset-without-legend", "fieldset:not([role=none], [role=presentation], [title])", (fieldset, virtualNode) => {
  const legend = legendOf(fieldset);
  if (hasAriaName(virtualNode) || fieldset.hasAttribute("aria-labelledby") || (legend && names.accessibleText(legend).trim())) return null;
  // A component or a slot may bring the legend.
  if (legend?.querySelector(`[${OPAQUE}]`) || fieldset.firstElementChild?.hasAttribute(OPAQUE)) return null;
  const options = [...fieldset.querySelectorAll("[type=radio], [type=checkbox]")].filter((it) => it.closest("fieldset") === fieldset);
  const isChoice = options.length === fieldset.querySelectorAll(VISIBLE_FIELD).length && (options.length > 1 || options[0]?.type === "radio");
  return { isNeeded: Boolean(legend) || isChoice };
}, { isSuspect: lacksWords });
