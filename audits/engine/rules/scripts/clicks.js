// What the rules about click handlers share.
const OPENS_ON_CLICK = ["modal", "collapse", "dropdown", "offcanvas"].map((it) => `toggle=${it}`);
const CLOSES_ON_CLICK = ["modal", "alert", "toast", "offcanvas"].map((it) => `dismiss=${it}`);
// Bootstrap listens for these on the document, so the element has no listener of its own.
const DELEGATED = [...OPENS_ON_CLICK, ...CLOSES_ON_CLICK].map((it) => `[data-${it}], [data-bs-${it}]`).join(", ");
const CLICKABLE = `[onclick], [${LISTENERS}~=click], ${DELEGATED}`;
const NATIVE_CONTROL = "a[href], area[href], button, input, select, textarea, summary, option, label, video[controls]";
const KEY_EVENTS = ["keydown", "keyup", "keypress"];
// The elements whose listeners only the debugger showed.
const overheard = new WeakSet();

function isOwnControl(element) {
  if (element.matches(`${NATIVE_CONTROL}, html, body, form, dialog, details, [contenteditable]`)) return false;
  return !element.parentElement.closest(`${NATIVE_CONTROL}, [role=button], [role=link]`) && !element.closest("[inert]");
}

const isTabStop = (element) => element.hasAttribute("tabindex") && element.tabIndex >= 0;
