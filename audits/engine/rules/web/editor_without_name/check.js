// axe asks for a name only where an editable area has the role of a field.
defineRule("editor-without-name", ":is(div, span, p, pre)[contenteditable]:not([role])", (element, virtualNode) => {
  const takesTyping = element.isContentEditable && !element.parentElement?.isContentEditable;
  // Editors catch pasted text in an area that Tab skips.
  if (!takesTyping || element.getAttribute("tabindex")?.startsWith("-")) return null;
  const isNamed = element.title.trim() || hasAriaName(virtualNode);
  return isNamed ? null : {};
});
