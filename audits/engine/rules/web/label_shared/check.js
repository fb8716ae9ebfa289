const SECTION = "fieldset:has(> legend), fieldset[aria-label], fieldset[aria-labelledby], [role=group], [role=radiogroup], [role=tabpanel], [role=dialog], dialog, form, tr, li, section, article, details";
const MOST_LABELS_COMPARED = 300;

const sectionOf = (field) => field.closest(SECTION);
const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
const isConditional = (element) => [...lineage(element)].some((it) => writtenOf(it).shownIf);
const isHeaded = (first, second) => [...document.querySelectorAll(HEADING)].some((it) => precedes(first, it) && precedes(it, second) && isSeen(it));

definePlainRule("label-shared", `:is(${VISIBLE_FIELD}):not([aria-label], [aria-labelledby], [aria-describedby], [title])`, (field) => {
  const [label] = field.labels;
  if (!label) {
    const first = field.closest("label")?.control;
    return first && field.closest("label").contains(first) && isShown(first) && !field.placeholder ? { isSecond: true, related: [first] } : null;
  }
  const words = textOf(label);
  if (!words || UNKNOWN.test(words) || field.matches("[type=radio], [type=checkbox]")) return null;
  const section = sectionOf(field);
  const labels = (section ?? field.getRootNode()).querySelectorAll("label");
  const isTwin = (it) => textOf(it) === words && it.control && it.control.type === field.type && it.control !== field && precedes(it, label) && sectionOf(it.control) === section && isShown(it);
  const twin = labels.length <= MOST_LABELS_COMPARED && [...labels].find(isTwin);
  // A heading between them tells them apart for those who see it.
  if (!twin || isHeaded(twin, label) || isConditional(twin) || isConditional(label)) return null;
  return { related: [twin.control], isUnsure: inspected.isTemplate };
});
