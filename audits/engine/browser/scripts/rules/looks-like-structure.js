// Headings and lists that are so only to the eye.
const BULLET = /^\s*([•●◦▪■*–-]|\d{1,2}[.)])\s+\S/;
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

defineRule("fake-list", ":is(p, div, td):has(> br ~ br)", (element) => {
  const marks = element.innerText.split("\n").flatMap((line) => BULLET.exec(line)?.[1] ?? []);
  const isOneRun = new Set(marks).size === 1 || marks.every((mark, at) => parseInt(mark) === at + 1);
  return marks.length >= 3 && isOneRun && !element.closest("pre, code") ? {} : null;
});
