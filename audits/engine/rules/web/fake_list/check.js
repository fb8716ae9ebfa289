const BULLET = /^\s*([•●◦▪■*–-]|\d{1,2}[.)])\s+\S/;
const SAYS_LIST = /(^|\s)([\w-]*[-_])?list(-group)?(\s|$)/i;
const SAYS_ITEM = /item(\s|$)/i;

// A container that is called a list, of what are called items.
function isListByName(element) {
  const items = childrenOf(element);
  if (!SAYS_LIST.test(classesOf(element)) || element.closest("[role]:not([role=main], [role=dialog], [role=tabpanel]), ul, ol") || componentOf(element)) return false;
  return items.every((it) => it.matches("div:not([role])") && SAYS_ITEM.test(classesOf(it))) && (items.length >= 3 || items.some((it) => writtenOf(it).repeats));
}

// Its lines are parted by breaks, or are blocks of plain text.
function linesOf(element) {
  if (element.querySelector(":scope > br")) return element.innerText.split("\n");
  const blocks = childrenOf(element).filter((it) => it.matches("div:not([role]), p:not([role])") && !it.querySelector(`div, p, ${HEADING}, ${VISIBLE_FIELD}`));
  // A number in front of a paragraph is text that everyone gets, and an asterisk marks a footnote.
  return blocks.map((it) => it.textContent).filter((it) => !/^\s*[\d*]/.test(it));
}

definePlainRule("fake-list", ":is(p, div, td):has(> br ~ br), div[class*=list i], :is(div, section, article, main):has(> :is(div, p) + :is(div, p) + :is(div, p))", (element) => {
  if (isListByName(element)) return {};
  const marks = linesOf(element).flatMap((line) => BULLET.exec(line)?.[1] ?? []);
  const isOneRun = new Set(marks).size === 1 || marks.every((mark, at) => parseInt(mark) === at + 1);
  return marks.length >= 3 && isOneRun && !element.closest("pre, code") ? {} : null;
});
