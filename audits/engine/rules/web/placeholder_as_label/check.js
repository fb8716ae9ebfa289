// axe accepts a placeholder as a field's name, but it is gone as soon as a person types.
const TEXT_FIELD =
  "textarea[placeholder], input[placeholder]:not([type=hidden], [type=submit], [type=reset], [type=button], [type=image])";

defineRule("placeholder-as-label", TEXT_FIELD, (element, virtualNode) => {
  const isNamed = element.title.trim() || hasAriaName(virtualNode) || names.labelText(virtualNode).trim();
  return isNamed || !element.placeholder.trim() ? null : {};
});
