// A template's loop is rendered once, so the ids that it repeats never meet on the page.
definePlainRule("label-repeats-in-loop", "label[for]:not([for=''])", (label) => {
  const item = writtenOf(label).fixed?.includes("for") && loopAround(label);
  if (!item || (label.control && !item.contains(label.control))) return null;
  // A condition may show it for one item only, such as the one that is being edited.
  const isForSome = [...lineage(label)].some((it) => item.contains(it) && writtenOf(it).shownIf);
  return isForSome ? null : {};
});
