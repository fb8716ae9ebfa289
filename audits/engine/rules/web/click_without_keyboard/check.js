// A click handler on an element that a keyboard cannot reach or work.
// Their container takes the keys.
const ITEM_ROLES = /^(option|menuitem\w*|tab|treeitem|radio|row|gridcell)$/;
const CONTAINER_ROLES = /^(menu|menubar|listbox|tablist|tree|grid|radiogroup)$/;
// The click of a button or link that is all of its content bubbles up to it, by keyboard too.
function onlyWrapsControl(element) {
  const [control, ...others] = element.querySelectorAll(FOCUSABLE);
  if (!control?.matches("button, a[href]") || control.tabIndex < 0 || others.length) return false;
  const isAroundIt = (it) => it.contains(control) || control.contains(it);
  return element.textContent.trim() === control.textContent.trim() && [...element.querySelectorAll("*")].every(isAroundIt);
}

// aria-hidden on an icon does not stop a mouse. Further up, it marks a closed panel, which the second pass opens.
const isThereForMouse = (element) => !dom.isHiddenForEveryone(element) && !element.parentElement.closest("[aria-hidden=true]");

defineRule("click-without-keyboard", CLICKABLE, (element) => {
  const role = element.getAttribute("role") ?? "";
  if (!isOwnControl(element) || !isThereForMouse(element) || /dialog/.test(role) || onlyWrapsControl(element)) return null;
  const isItem = ITEM_ROLES.test(role);
  const takesKeys = [...lineage(element)].some((it) => listensTo(it, ...KEY_EVENTS) && (it === element || isItem || isTabStop(element)));
  if (takesKeys && (isItem || isTabStop(element))) return null;

  // A control inside sends its click up to here, or does the same thing.
  const isPresentational = /presentation|none/.test(role);
  if (element.querySelector(FOCUSABLE)) return isPresentational ? null : { undecided: true, reason: "holds-control" };
  if (isPresentational || element.matches("div[aria-hidden=true]")) return { undecided: true, reason: "presentational" };
  // Keys may be handled by a script, or by a container in another file.
  const isDelegated = !listensTo(element, "click");
  const mayHearKeys = element.hasAttribute("tabindex") && (inspected.runsScripts || isDelegated);
  if (isItem || CONTAINER_ROLES.test(role) || mayHearKeys) return { undecided: true, reason: "keys-elsewhere" };
  return { reason: isTabStop(element) ? "no-keys" : "no-focus", isOverheard: !element.hasAttribute("onclick") && (isDelegated || overheard.has(element)) };
}, { includesHidden: true });
