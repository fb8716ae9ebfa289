// Gathers the text that each lang attribute governs. Python says what language it is in.
const NOT_PROSE = "code, pre, kbd, samp, var, [translate=no]";
const LONGEST_PASSAGE = 2000;

function passagesByLanguage() {
  if (!document.body || !document.querySelector("[lang]")) return [];
  const texts = new Map();
  const add = (element, text) => {
    const owner = element.closest('[lang]:not([lang=""])');
    const known = texts.get(owner) ?? "";
    if (owner && text && known.length < LONGEST_PASSAGE && !element.closest(NOT_PROSE)) texts.set(owner, `${known} ${text}`);
  };
  add(document.documentElement, document.title);
  for (const node of textNodes()) if (node.parentElement.checkVisibility({ visibilityProperty: true })) add(node.parentElement, node.data);
  for (const element of document.body.querySelectorAll("[alt], [aria-label], [aria-labelledby]")) {
    const labels = element.ariaLabelledByElements?.filter((it) => !it.checkVisibility()).map((it) => it.textContent);
    if (element.checkVisibility()) add(element, labels?.join(" ") || element.ariaLabel || element.getAttribute("alt"));
  }
  return [...texts].map(([owner, text]) => ({
    handle: handles.push(owner) - 1,
    language: owner.getAttribute("lang"),
    isPage: owner === document.documentElement,
    text: text.replace(/\s+/g, " ").slice(0, LONGEST_PASSAGE).toWellFormed(),
  }));
}

studio.report = (rule, handle, data) => sighted(rule, handles[handle], data);
