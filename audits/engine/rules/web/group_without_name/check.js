const GROUP = "fieldset, [role=group], [role=radiogroup]";
const GROUPS = /(radio|check-?box)-?(button-?)?(group|list)/i;
const MAY_GROUP = /group|field|form-?(item|control)|question/i;
const LOOP_LEVELS = 3;

const isNamed = (group) => group.matches("[aria-label], [aria-labelledby], [title]") || group.querySelector(":scope > legend");
const isInGroup = (element) => element.parentElement.closest(`${GROUP}, table, [role=menu], [role=grid]`) || isInComponent(element.parentElement, MAY_GROUP);

function judgeOption(input) {
  if (isInGroup(input) || input.matches("[aria-describedby], [aria-labelledby]")) return null;
  const scope = input.form ?? input.getRootNode();
  const alike = [...scope.querySelectorAll(`input[type=${input.type}]`)].filter((it) => it.name === input.name);
  if (alike[0] !== input) return null;
  const repeats = [input, ...ancestorsOf(input, LOOP_LEVELS)].some((it) => writtenOf(it).repeats);
  if (input.type === "radio") return alike.length > 1 || repeats ? {} : null;
  // Checkboxes in a list may each stand alone, as those of a to-do list do.
  return input.name && !input.ariaLabel && !UNKNOWN.test(input.name) && (alike.length > 1 || repeats) ? { isUnsure: alike.length === 1 } : null;
}

definePlainRule("group-without-name", `input[type=radio], input[type=checkbox], [role=radiogroup]:not(fieldset), [${OPAQUE}]`, (element) => {
  if (element.matches("input")) return judgeOption(element);
  if (!element.hasAttribute(OPAQUE)) return isNamed(element) || isInGroup(element) ? null : {};
  const mayBeNamed = writtenOf(element).props?.some((it) => /label|legend|title|^id$/.test(it)) || element.querySelector("legend");
  return GROUPS.test(element.localName) && !mayBeNamed && !isInGroup(element) ? { isUnsure: true } : null;
});
