const VALUE = "div, span, p, code, pre, time, strong, b, ul, ol";

// A form shows a value that cannot be edited beside a label like the others. No field lacks a name there.
function captionsValue(label) {
  const value = label.nextElementSibling ?? label.previousElementSibling;
  const showsValue = value?.matches(VALUE) && (value.textContent.trim() || value.querySelector("img[alt]"));
  return Boolean(!label.htmlFor && showsValue && !label.parentElement.querySelector("input, select, textarea, [role], [contenteditable]") && !value.firstElementChild?.matches("button"));
}

// It only gives a link its tooltip or spacing, and has no words of its own.
const onlyWrapsLink = (label) => !label.htmlFor && label.querySelector("a[href]")?.textContent.trim() === label.textContent.trim();

// A <label> that names nothing: its `for` matches no field, and it wraps none.
defineRule("label-without-field", "label", (element) => {
  if (element.control || !(element.textContent.trim() || element.htmlFor)) return null;
  const isCaption = captionsValue(element);
  // In a template or a fragment, the value may yet turn out to be a field.
  if (onlyWrapsLink(element) || (isCaption && inspected.isPage && !inspected.isTemplate)) return null;
  const root = element.getRootNode();
  if (element.id && root.querySelector(`[aria-labelledby~="${CSS.escape(element.id)}"]`)) return null;
  // A custom element may be a field that a label can name.
  const isCustom = (it) => it.localName.includes("-") || it.hasAttribute(OPAQUE);
  const target = element.htmlFor && root.getElementById(element.htmlFor);
  if (target ? isCustom(target) : !element.htmlFor && [...element.querySelectorAll("*")].some(isCustom)) return null;
  return { target: target ? target.localName : null, captionsValue: isCaption };
});
