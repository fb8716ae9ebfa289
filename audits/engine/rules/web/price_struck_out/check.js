// <del> and <s> tell it in markup. A line that CSS draws tells nothing to those who cannot see it.
const STRIKES = "[class*=line-through], [style*=line-through], :is([class*=old i], [class*=original i])[class*=price i]";
const AMOUNT = /\p{Sc}\s*\d|\d\s*\p{Sc}/u;

const showsPrice = (element) => AMOUNT.test(textOf(element)) || withParts(element).some((it) => writtenOf(it).values?.some((code) => /price|mrp/i.test(code)));
const isStruck = (element) => getComputedStyle(element).textDecorationLine.includes("line-through") || /(^|\s)([\w-]+-)?line-through(\s|$)/.test(classesOf(element));

definePlainRule("price-struck-out", STRIKES, (price) => {
  if (!isStruck(price) || !showsPrice(price) || price.closest("del, s, [aria-label], [aria-hidden=true]") || price.querySelector("del, s")) return null;
  const words = textOf(price.parentElement).replace(new RegExp(UNKNOWN, "g"), "");
  const isTold = /\b(was|old|original|regular|list|before|instead|mrp|rrp)\b/i.test(words) || price.parentElement.querySelector(".sr-only, .visually-hidden");
  return isTold || (!isEnglish(price) && /\p{L}{4}/u.test(words)) ? null : {};
});
