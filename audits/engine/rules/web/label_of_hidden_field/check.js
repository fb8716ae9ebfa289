// A styled label often stands in for a file field, a checkbox or a radio button. Tab skips a field that is not displayed.
const STOOD_IN_FOR = "input:is([type=file], [type=checkbox], [type=radio]):enabled";
const HIDING_CLASS = /(^|\s)(hidden|d-none)(\s|$)/;
const SHOWN_AGAIN = /:(block|inline|flex)|d-\w+-(?!none)/;
const NEAR = 2; // levels up

// Without the CSS, a class says as much. What a condition hides may be shown later.
function isHiddenForGood(field) {
  const isDisplayed = field.checkVisibility({ visibilityProperty: true }) && !HIDING_CLASS.test(classesOf(field));
  const isConditional = writtenOf(field).shownIf || boundTo(field, /class/) || SHOWN_AGAIN.test(classesOf(field));
  return !isDisplayed && !isConditional && field.parentElement.checkVisibility({ visibilityProperty: true });
}

definePlainRule("label-of-hidden-field", "label:not([tabindex])", (label) => {
  const field = label.control;
  if (!field?.matches(STOOD_IN_FOR) || field.labels[0] !== label || !isHiddenForGood(field)) return null;
  const others = (scope) => withParts(scope).filter((it) => it !== field && (it.matches(FOCUSABLE) || /button|btn/i.test(componentOf(it))) && !it.matches(STOOD_IN_FOR));
  if (others(label).length || label.closest("button, [tabindex], [role=button]")) return null;
  // A script may have put its own control in the field's place, or a button may click the field.
  const near = others(ancestorsOf(label, NEAR).at(-1));
  const isClicked = near.some((it) => /\.click\(|showPicker/.test(handlerOf(it, "click")));
  const isReplaced = others(field.parentElement).some((it) => it.matches("[role], [tabindex]"));
  return isClicked || isReplaced ? null : { isUnsure: inspected.runsScripts && others(field.parentElement).length > 0 };
});
