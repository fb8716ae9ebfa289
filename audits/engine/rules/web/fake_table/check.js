// A row of short words, and after it rows with as many cells.
const LEAST_COLUMNS = 3;
const LONGEST_HEADER = 30;
const SAYS_TABLE = /\b(table|thead|th|head(er|ing)?s?)\b/;

const cellsOf = (row) => childrenOf(row).filter((it) => it.matches("div, span, p"));
const isRow = (element, columns) => element.matches("div:not([role]), li, a") && element.childElementCount === columns;

// The rows may follow the header, or be inside what follows it.
function rowsAfter(header, columns) {
  const next = header.nextElementSibling;
  for (let first = next, depth = 0; first && depth < 3; first = first.firstElementChild, depth++) {
    const rows = childrenOf(first.parentElement).filter((it) => it !== header && isRow(it, columns));
    if (rows[0] === first && (rows.length > 1 || writtenOf(first).repeats || writtenOf(first.parentElement).repeats)) return rows;
  }
  return [];
}

function isInColumns(cells, row) {
  const [above, below] = [cells, childrenOf(row)].map((all) => all.map((it) => it.getBoundingClientRect()));
  return above.every((box, at) => Math.abs(box.left - below[at].left) < 2 && (!at || box.left > above[at - 1].left));
}

definePlainRule("fake-table", "div:not([role]):has(> :is(div, span, p) + * + *)", (header) => {
  const cells = cellsOf(header);
  if (!header.nextElementSibling || cells.length !== header.childElementCount || writtenOf(header).repeats || header.querySelector("input, select, a[href], img")) return null;
  const texts = cells.map(textOf).filter(Boolean);
  if (texts.length < LEAST_COLUMNS || texts.some((it) => it.length > LONGEST_HEADER || !/^\p{L}/u.test(it)) || header.closest("table, [role=table], [role$=grid]")) return null;
  const rows = rowsAfter(header, cells.length);
  if (!rows.length) return null;
  const isSoNamed = SAYS_TABLE.test(wordsIn(`${classesOf(header)} ${classesOf(header.parentElement)} ${classesOf(cells[0])}`));
  const isBold = (it) => getComputedStyle(it.querySelector("b, strong") ?? it).fontWeight >= 600;
  const isSetApart = isInColumns(cells, rows[0]) && cells.every(isBold) && !childrenOf(rows[0]).every(isBold);
  const holdsData = rows.length === 1;
  return isSoNamed || isSetApart || holdsData ? { isUnsure: !isSetApart && !(isSoNamed && holdsData) } : null;
});
