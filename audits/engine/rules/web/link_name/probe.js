// A link or button whose words a breakpoint hides, which leaves a tab stop with no name.
// Bootstrap's and Tailwind's classes say so themselves, even where their CSS is not among the files.
const HIDDEN_ON_PHONES = /^(?=.*(^|\s)(d-none|hidden)(\s|$)).*(^|\s)(d-(sm|md|lg|x+l)-(?!none)|(sm|md|lg|2?xl):(inline|block|flex))|(^|\s)(hidden-xs|max-(sm|md|lg):hidden|is-hidden-mobile)(\s|$)/s;

const hidingRules = () => remembered(document, "hidingRules", () => rulesForPage().filter((it) => it.style.display === "none"));
const mayBeHidden = (element) => hidingRules().some((rule) => matchesSafely(element, rule.selectorText));
const isHiddenByClass = (element) => HIDDEN_ON_PHONES.test(classesOf(element)) && hasUnresolvedClass(element);

// Whether each of its texts and named images is in a part that `isHidden`.
function losesWords(control, isHidden) {
  const holders = [...textNodes(control)].map((it) => it.parentElement).concat([...control.querySelectorAll("[alt]:not([alt='']), [aria-label], [title]")]);
  const spoken = holders.filter((it) => !it.closest("[aria-hidden=true]"));
  return spoken.length > 0 && spoken.every((it) => [...lineage(it)].some((part) => part !== control && control.contains(part) && isHidden(part)));
}

let suspects = [];

PROBES.hiddenNames = () => {
  const controls = document.querySelectorAll(":is(a[href], button):not([aria-label], [aria-labelledby], [title]):has(> *)");
  suspects = [...controls].filter((it) => losesWords(it, (part) => isHiddenByClass(part) || mayBeHidden(part)) && !losesWords(it, (part) => !part.checkVisibility()));
  return suspects.length > 0;
};

// On a phone the menu is closed until its button is pressed.
const isOpenedByButton = (menu) => menu.id && document.querySelector(`[aria-controls~="${CSS.escape(menu.id)}"]`)?.checkVisibility(SHOWN);

function canBeShown(control) {
  const closed = [...lineage(control)].filter(isUndisplayed);
  return closed.length ? closed.every(isOpenedByButton) : control.checkVisibility(SHOWN);
}

studio.lostNames = () =>
  suspects
    .filter((it) => canBeShown(it) && ![...lineage(it)].some(isHiddenByClass) && !withParts(it).some(hasGeneratedWords))
    .filter((it) => losesWords(it, (part) => isHiddenByClass(part) || isUndisplayed(part)))
    .map((it) => sighted(it.matches("a") ? "link-name" : "button-name", it, { state: "the screen is as narrow as a phone's" }));
