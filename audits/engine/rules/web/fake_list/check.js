const BULLET = /^\s*([•●◦▪■*–-]|\d{1,2}[.)])\s+\S/;
const SAYS_LIST = /(^|\s)([\w-]*[-_])?list(-group)?(\s|$)/i;
const SAYS_ITEM = /item(\s|$)/i;

// A container that is called a list, of what are called items.
function isListByName(element) {
  const items = childrenOf(element);
  if (!SAYS_LIST.test(classesOf(element)) || element.closest("[role]:not([role=main], [role=dialog], [role=tabpanel]), ul, ol") || componentOf(element)) return false;
  return items.every((it) => it.matches("div:not([role])") && SAYS_ITEM.test(classesOf(it))) && (items.length >= 3 || items.some((it) => writtenOf(it).repeats));
}

definePlainRule("fake-list", ":is(p, div, td):has(> br ~ br), div[class*=list i]", (element) => {
  if (isListByName(element)) return {};
  if (!element.querySelector(":scope > br")) return null;
  const marks = element.innerText.split("\n").flatMap((line) => BULLET.exec(line)?.[1] ?? []);
  const isOneRun = new Set(marks).size === 1 || marks.every((mark, at) => parseInt(mark) === at + 1);
  return marks.length >= 3 && isOneRun && !element.closest("pre, code") ? {} : null;
});
