// A tick that fills a table's cell, and a row of stars.
const ICON = "svg, i:empty, span[class]:empty, img[alt='']";
const NAMED = "[aria-label], [aria-labelledby], [title], svg > title, img[alt]:not([alt=''])";
const YES_OR_NO = /\b(check|checkmark|tick|times|xmark|cross|x|close|ban)\b/;
const STAR = /\bstars?\b/;
const LEAST_STARS = 3;

const lookOfIcon = (icon) => wordsIn(`${classesOf(icon)} ${writtenOf(icon).component ?? ""} ${boundTo(icon, /class/)} ${icon.matches("img") ? `${fileOf(icon)} ${writtenOf(icon).fileCode}` : ""}`);
const isSilent = (element) => !textOf(element) && !withParts(element).some((it) => it.matches(`${NAMED}, ${FOCUSABLE}, ${CLICKABLE}, [${OPAQUE}]`) || hasGeneratedWords(it));
const isStar = (element) => element.matches(ICON) && STAR.test(lookOfIcon(element));

function isTickInCell(icon) {
  const cell = icon.closest("td, [role$=cell]");
  return cell && YES_OR_NO.test(lookOfIcon(icon)) && isSilent(cell) && cell.querySelector(ICON) === icon && !cell.closest(CLICKABLE);
}

// The element that holds the stars of one rating, if this is its first.
function ratingOf(star) {
  const row = ancestorsOf(star, 2).find((it) => [...it.querySelectorAll(ICON)].filter(isStar).length >= LEAST_STARS || withParts(it).slice(1).some((part) => part.contains(star) && writtenOf(part).repeats && !textOf(part)));
  return row && [...row.querySelectorAll(ICON)].find(isStar) === star ? row : null;
}

// A count of reviews is not the rating.
const tellsRating = (element) =>
  withParts(element).some((it) => it.matches(NAMED) || writtenOf(it).values?.some((code) => /rat(ing|e)|score|stars?|average|value/i.test(code) && !/count|length|num/i.test(code))) ||
  /\b[0-5][.,]\d|\bstars?\b|\b(of|\/) ?(5|10)\b/i.test(textOf(element));

definePlainRule("icon-as-value", ICON, (icon) => {
  if (icon.closest(`${NAMED}, [role=img], ${NATIVE_CONTROL.replace("a[href], ", "")}`) || !icon.checkVisibility()) return null;
  if (isTickInCell(icon)) return { what: "This cell holds only an icon" };
  const row = isStar(icon) && !icon.matches(CLICKABLE) && ratingOf(icon);
  return row && !tellsRating(row.parentElement ?? row) ? { what: "These stars show a rating" } : null;
}, { includesHidden: true });
