// A click handler on an element that a keyboard cannot reach or work.
const CLICKABLE = `[onclick], [${LISTENERS}~=click]`;
const NATIVE_CONTROL = "a[href], area[href], button, input, select, textarea, summary, option, label, video[controls]";
const KEY_EVENTS = ["keydown", "keyup", "keypress"];
// Their container takes the keys.
const ITEM_ROLES = /^(option|menuitem\w*|tab|treeitem|radio|row|gridcell)$/;

function isOwnControl(element) {
  if (element.matches(`${NATIVE_CONTROL}, html, body, form, dialog, details, [contenteditable]`)) return false;
  return !element.parentElement.closest(`${NATIVE_CONTROL}, [role=button], [role=link]`) && !element.closest("[inert]");
}

const isTabStop = (element) => element.hasAttribute("tabindex") && element.tabIndex >= 0;

defineRule("click-without-keyboard", CLICKABLE, (element) => {
  const role = element.getAttribute("role") ?? "";
  if (!isOwnControl(element) || /dialog|presentation|none/.test(role)) return null;
  const isItem = ITEM_ROLES.test(role);
  const takesKeys = [...lineage(element)].some((it) => listensTo(it, ...KEY_EVENTS) && (it === element || isItem || isTabStop(element)));
  if (takesKeys && (isItem || isTabStop(element))) return null;

  // A control inside sends its click up to here, or does the same thing.
  if (element.querySelector(FOCUSABLE)) return { undecided: true, reason: "holds-control" };
  const isBare = !element.firstElementChild && !element.textContent.trim();
  if (isBare && /backdrop|overlay|mask|scrim|inset-0/i.test(element.getAttribute("class"))) return { undecided: true, reason: "backdrop" };
  // Keys may be handled by a script, or by a container in another file.
  if (isItem || (element.hasAttribute("tabindex") && inspected.runsScripts)) return { undecided: true, reason: "keys-elsewhere" };
  return { reason: isTabStop(element) ? "no-keys" : "no-focus" };
});

defineRule("control-without-role", CLICKABLE, (element) => {
  const worksByKeys = isOwnControl(element) && isTabStop(element) && listensTo(element, ...KEY_EVENTS);
  return worksByKeys && element.matches(":is(div, span, a, i):not([role])") && !element.querySelector(FOCUSABLE) ? {} : null;
});
