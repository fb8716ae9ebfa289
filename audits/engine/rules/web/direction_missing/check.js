// Right-to-left prose in a left-to-right block has its punctuation, numbers and alignment on the wrong side.
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Thaana}\p{Script=Syriac}]/gu;
const LEAST_RTL_LETTERS = 15;

function isMisdirected(element) {
  const text = element.textContent;
  const count = text.match(RIGHT_TO_LEFT)?.length ?? 0;
  if (count < LEAST_RTL_LETTERS || count < 0.7 * text.match(/\p{L}/gu).length) return false;
  const style = getComputedStyle(element);
  return style.direction === "ltr" && style.unicodeBidi !== "plaintext" && !element.querySelector("[dir], bdi");
}

defineRule("direction-missing", "html", (root) => {
  if (!document.body?.textContent.match(RIGHT_TO_LEFT)) return null;
  const blocks = [...document.body.querySelectorAll("p, li, h1, h2, h3, h4, h5, h6, td, dd, blockquote, div:not(:has(*))")];
  const wrong = blocks.filter((it) => it.checkVisibility() && isMisdirected(it));
  const isWholePage = /^(ar|he|fa|ur|ps|yi|dv)\b/i.test(root.lang);
  return wrong.length ? { related: isWholePage ? [] : wrong.slice(0, 1) } : null;
});
