// A first row that is set apart as the headers, in a table that has no header cell.
function isAllBold(cell) {
  const text = cell.textContent.trim();
  const inner = cell.querySelector("b, strong");
  return Number(getComputedStyle(inner?.textContent.trim() === text ? inner : cell).fontWeight) >= 600;
}

defineRule("table-without-headers", "table:not([role])", (table) => {
  const [first, ...rest] = table.rows;
  if (!rest.length || table.querySelector("th, table, [role$=header], [headers], [scope]")) return null;
  const headers = [...first.cells].filter((cell) => cell.textContent.trim());
  if (headers.length < 2 || rest[0].cells.length !== first.cells.length || first.querySelector(FOCUSABLE)) return null;
  const isSetApart = first.parentElement.localName === "thead" || (headers.every(isAllBold) && ![...rest[0].cells].every(isAllBold));
  return isSetApart ? { related: headers } : null;
});
