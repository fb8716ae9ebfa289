// Arrows, crosses, emoji, an x that stands for a cross, and the ligature of an icon font.
const GLYPH = /^([^\p{L}\p{N}]{1,4}|[xX]|[a-z]+(_[a-z]+)+)$/u;
const LIGATURE = "[class*=material-icons], [class*=material-symbols]";
const KEYPAD = 6;

const shownText = (control) => (control.matches("input") ? control.value.trim() : textOf(control));
const isGlyph = (control, text) => GLYPH.test(text) && (!text.includes("_") || control.querySelector(LIGATURE));
// On a keypad or in an index from A to Z, the character is the meaning.
const isKey = (control) => ancestorsOf(control, 2).some((it) => [...it.querySelectorAll(control.localName)].filter((other) => /^[\p{L}\p{N}]$/u.test(shownText(other))).length >= KEYPAD);

defineRule("glyph-as-name", ":is(button, a[href], summary, [role=button], [role=link], input[type=button], input[type=submit]):not([title], [aria-labelledby])", (control, virtualNode) => {
  const glyph = names.accessibleTextVirtual(virtualNode).trim();
  const isPageLink = control.closest("[class*=pag]") && /^(\.+|…)$/.test(glyph);
  if (!isGlyph(control, glyph) || isPageLink || withParts(control).some(hasGeneratedWords)) return null;
  // A link named X may lead to the site of that name.
  if (/^x$/i.test(glyph) && (control.matches("a[href*='//']") || control.ariaLabel)) return null;
  return /^[\p{L}+*/=.%-]$/u.test(glyph) && isKey(control) ? null : { glyph };
}, { isSuspect: (control) => isGlyph(control, control.ariaLabel?.trim() || shownText(control)) });
