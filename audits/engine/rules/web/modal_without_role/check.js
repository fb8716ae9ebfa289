const DIALOG = "dialog, [role=dialog], [role=alertdialog]";
const NAMED = "[aria-label], [aria-labelledby], [title]";
const MODAL_CLASS = /(^|\s)([\w-]+[-_])?(modal|dialog|lightbox)([-_]+(overlay|backdrop|mask|wrapper|container))?(\s|$)/i;
const BRINGS_ROLE = /dialog|modal|popover|drawer|sheet|overlay/i;

const coversPage = (element) => element.matches(".fixed.inset-0, .fixed.top-0.left-0.w-full.h-full");
const looksModal = (element) => MODAL_CLASS.test(classesOf(element)) || coversPage(element);

function judge(element) {
  if (element.matches("dialog")) return element.matches(`${NAMED}, [role]`) ? null : { hasRole: true };
  if (!looksModal(element) || element.matches("[role]") || element.closest(DIALOG) || element.querySelector(DIALOG)) return null;
  if (isInComponent(element, BRINGS_ROLE) || [...element.querySelectorAll(`[${OPAQUE}]`)].some((it) => BRINGS_ROLE.test(it.localName))) return null;
  if (!element.querySelector(`${FOCUSABLE}, unknown-markup`) || element.querySelector("main, nav")) return null;
  // Bootstrap's script adds the role as it opens one, but no name. Where a condition opens it, that script is not used.
  const isConditional = updatesInPlace() && Boolean(writtenOf(element).shownIf || boundTo(element, /class/));
  if (element.matches(".modal:has(> .modal-dialog)") && !isConditional) return element.matches(NAMED) ? null : { hasRole: true };
  const isSoNamed = /modal|dialog/i.test(`${withParts(element).slice(0, 4).map(classesOf)} ${writtenOf(element).shownIf}`) || /modal|dialog|overlay|popup/i.test(element.id);
  const liesOnTop = coversPage(element) || getComputedStyle(element).position === "fixed" || /overlay|backdrop|mask/i.test(withParts(element).slice(0, 2).map(classesOf).join());
  // A bare layer around its children leaves the role to them.
  if (!isSoNamed && !element.querySelector(FOCUSABLE)) return null;
  if (liesOnTop || isConditional) return { isUnsure: !isSoNamed };
  return element.classList.contains("modal") ? { isUnsure: true } : null;
}

definePlainRule("modal-without-role", "dialog, :is(div, section, aside):is([class*=modal i], [class*=dialog i], [class*=lightbox i], .fixed)", (element) => {
  const failure = judge(element);
  return failure && !ancestorsOf(element, 4).some((it) => looksModal(it) && (judge(it) || it.matches(NAMED))) ? failure : null;
}, { includesHidden: true });
