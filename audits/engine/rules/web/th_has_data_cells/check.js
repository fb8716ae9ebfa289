// axe can only ask about a header that heads nothing. This decides it, under axe's id (ACT d0f69e).
const HEADER_CELL = "th, [role=columnheader], [role=rowheader]";

function cellGrid(table) {
  if (table.localName === "table") return axe.commons.table.toGrid(table);
  const rows = [...table.querySelectorAll("[role=row]")].filter((row) => row.closest("[role=table], [role=grid]") === table);
  return rows.map((row) => [...row.querySelectorAll("[role$=cell], [role$=header]")].flatMap((cell) => Array(Number(cell.ariaColSpan) || 1).fill(cell)));
}

function headsSomething(header, grid) {
  const takesIt = (cell) => cell && cell !== header && !cell.hasAttribute("headers");
  if (header.id && grid.flat().some((cell) => cell?.getAttribute("headers")?.split(/\s+/).includes(header.id))) return true;
  const scope = header.getAttribute("scope") ?? header.getAttribute("role") ?? "";
  if (scope.endsWith("group")) return true;
  return grid.some((row, y) =>
    row.some((cell, x) => {
      if (cell !== header) return false;
      const isForRow = scope.startsWith("row") || (!scope.startsWith("col") && row.some((it) => !it?.matches(HEADER_CELL)));
      const below = !scope.startsWith("row") && grid.slice(y + 1).some((it) => takesIt(it[x]));
      return below || (isForRow && row.some(takesIt));
    }),
  );
}

defineRule("th-has-data-cells", "table:not([role]), [role=table], [role=grid]", (table) => {
  const grid = cellGrid(table);
  // A table that is still empty has headers for the data to come.
  if (grid.flat().every((cell) => !cell || cell.matches(HEADER_CELL)) || table.hasAttribute("aria-colcount")) return null;
  const headers = [...new Set(grid.flat())].filter((cell) => cell?.matches(HEADER_CELL) && cell.matches(":not([role]), [role$=header]"));
  const idle = headers.filter((it) => it.textContent.trim() && dom.isVisibleToScreenReaders(it) && !headsSomething(it, grid));
  const isPlaceholder = grid.length === 2 && grid[1].length === 1 && /^(no|none|nothing|empty|loading)\b/i.test(grid[1][0].textContent.trim());
  return idle.length && !isPlaceholder ? { related: idle } : null;
});
