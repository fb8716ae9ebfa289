// A form shows a value that cannot be edited beside a label like the others. No field lacks a name there.
function captionsValue(label) {
  const value = label.nextElementSibling;
  const isFinished = inspected.isPage && !inspected.isTemplate;
  const showsValue = value?.matches("div, span, p") && (value.textContent.trim() || value.querySelector("img[alt]"));
  return isFinished && !label.htmlFor && showsValue && !label.parentElement.querySelector("input, select, textarea, [role], [contenteditable]");
}

// A <label> that names nothing: its `for` matches no field, and it wraps none.
defineRule("label-without-field", "label", (element) => {
  if (element.control || !(element.textContent.trim() || element.htmlFor)) return null;
  if (captionsValue(element)) return null;
  const root = element.getRootNode();
  if (element.id && root.querySelector(`[aria-labelledby~="${CSS.escape(element.id)}"]`)) return null;
  // A custom element may be a field that a label can name.
  const isCustom = (it) => it.localName.includes("-") || it.hasAttribute(OPAQUE);
  const target = element.htmlFor && root.getElementById(element.htmlFor);
  if (target ? isCustom(target) : !element.htmlFor && [...element.querySelectorAll("*")].some(isCustom)) return null;
  return { target: target ? target.localName : null };
});
