// A first row or column that is set apart as the headers, in a table that has no header cell.
function isAllBold(cell) {
  const text = cell.textContent.trim();
  const inner = cell.querySelector("b, strong");
  return Number(getComputedStyle(inner?.textContent.trim() === text ? inner : cell).fontWeight) >= 600;
}

// A list of names and values, such as a product's details.
function rowHeadersOf(rows) {
  if (!rows.every((it) => it.cells.length === 2)) return null;
  const isLabel = (cell) => isAllBold(cell) || /:$/.test(textOf(cell)) || /\b(font|fw)-(medium|semibold|bold)\b/.test(classesOf(cell));
  const isPair = ({ cells: [name, value] }) => hasWords(name) && isLabel(name) && !isLabel(value) && !name.querySelector(`label, ${FOCUSABLE}`) && !value.querySelector(VISIBLE_FIELD);
  return rows.every(isPair) ? { related: rows.map((it) => it.cells[0]), line: "column", scope: "row" } : null;
}

defineRule("table-without-headers", "table:not([role])", (table) => {
  const [first, ...rest] = table.rows;
  if (!rest.length || table.querySelector("th, table, [role$=header], [headers], [scope]")) return null;
  const headers = [...first.cells].filter((cell) => cell.textContent.trim());
  if (headers.length < 2 || rest[0].cells.length !== first.cells.length || first.querySelector(FOCUSABLE)) return null;
  const isSetApart = first.parentElement.localName === "thead" || (headers.every(isAllBold) && ![...rest[0].cells].every(isAllBold));
  return isSetApart ? { related: headers, line: "row", scope: "col" } : rowHeadersOf([first, ...rest]);
});
