const LARGER = 1.2;

defineRule("fake-heading", "p, div", (element) => {
  const next = element.nextElementSibling;
  if (next?.localName !== "p" || element.childElementCount > 1 || element.closest("a, button, li, td, header, figure, blockquote, [role]")) return null;
  const text = element.textContent.trim();
  if (!/^\p{Lu}.{2,60}[\p{L}?]$/u.test(text) || element.querySelector(":not(b, strong, span, font)") || next.textContent.length < 2 * text.length) return null;
  const inner = element.firstElementChild?.textContent.trim() === text ? element.firstElementChild : element;
  const [own, body] = [getComputedStyle(inner), getComputedStyle(next)];
  return own.fontWeight >= 600 && body.fontWeight < 600 && parseFloat(own.fontSize) >= LARGER * parseFloat(body.fontSize) ? { undecided: true } : null;
});
