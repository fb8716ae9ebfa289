// axe accepts a placeholder as a field's name, but it is gone as soon as a person types.
const TEXT_FIELD =
  "textarea[placeholder], input[placeholder]:not([type=hidden], [type=submit], [type=reset], [type=button], [type=image])";

// A button beside a lone field that says the same, such as "Search", is its label for 3.3.2 (G167).
function isLabelledByButton(field) {
  const group = ancestorsOf(field, 2).find((it) => it.querySelector("button, [type=submit]"));
  const button = group?.querySelector("button, [type=submit]");
  return Boolean(button) && fieldsIn(group).length === 1 && stemsIn(textOf(button) || button.value).some((it) => stemsIn(field.placeholder).includes(it));
}

defineRule("placeholder-as-label", TEXT_FIELD, (element, virtualNode) => {
  const isNamed = element.title.trim() || hasAriaName(virtualNode) || names.labelText(virtualNode).trim();
  return isNamed || !element.placeholder.trim() ? null : { meetsCriterion: isLabelledByButton(element) };
});
