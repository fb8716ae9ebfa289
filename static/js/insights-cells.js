// Lays a grid for the keyboard over a drawn heatmap. It is one Tab stop: arrow keys move, and Enter opens a cell.
const MOVES = {
  ArrowLeft: ([x, y]) => [x - 1, y],
  ArrowRight: ([x, y]) => [x + 1, y],
  ArrowUp: ([x, y]) => [x, y - 1],
  ArrowDown: ([x, y]) => [x, y + 1],
  Home: ([, y]) => [0, y],
  End: ([, y], [width]) => [width - 1, y],
  PageUp: ([x]) => [x, 0],
  PageDown: ([x], [, height]) => [x, height - 1],
};

function element(role, children = []) {
  const made = document.createElement("div");
  made.setAttribute("role", role);
  made.append(...children);
  return made;
}

const gridOf = (id) => document.querySelector(`[data-table="${id}"] [role=grid]`);
const cellAt = (grid, [x, y]) => grid?.children[y]?.children[x];
const placeOf = (cell) => [cell, cell.parentNode].map((it) => [...it.parentNode.children].indexOf(it));

// The page's entry in the history remembers the cell, so that Back returns to it.
export function openCell(chart, place) {
  const address = cellAt(gridOf(chart.dataset.table), place)?.dataset.address;
  if (!address) return;
  history.replaceState({ ...history.state, cell: { table: chart.dataset.table, place } }, "");
  location.assign(address);
}

export function returnToCell() {
  const { cell, ...others } = history.state ?? {};
  const target = cell && cellAt(gridOf(cell.table), cell.place);
  if (!target) return;
  history.replaceState(others, "");
  target.focus();
}

export function focusedPlace(chart) {
  return chart.contains(document.activeElement) && document.activeElement !== chart ? placeOf(document.activeElement) : null;
}

export function layCells(chart, cells, { width, height, margin }, focused) {
  const rows = cells.map((row) =>
    row.map(({ words, address }) => {
      const cell = Object.assign(element("gridcell"), { tabIndex: -1, ariaLabel: words });
      cell.dataset.address = address;
      return cell;
    }),
  );
  const grid = element("grid", rows.map((row) => element("row", row)));
  const reading = document.getElementById(`${chart.dataset.table}-keys`);
  grid.ariaLabel = chart.dataset.name;
  grid.setAttribute("aria-describedby", reading.firstElementChild.id);
  Object.assign(grid.style, {
    left: `${margin.l}px`,
    top: `${margin.t}px`,
    width: `${width - margin.l - margin.r}px`,
    height: `${height - margin.t - margin.b}px`,
  });
  let current = rows[0][0];
  current.tabIndex = 0;
  grid.addEventListener("focusin", ({ target }) => {
    current.tabIndex = -1;
    current = target;
    current.tabIndex = 0;
    reading.lastElementChild.textContent = current.ariaLabel;
  });
  grid.addEventListener("keydown", (event) => {
    if (event.altKey || event.metaKey) return; // Alt and an arrow key is the browser's Back
    if (event.key === "Enter") openCell(chart, placeOf(current));
    else if (event.key in MOVES) cellAt(grid, MOVES[event.key](placeOf(current), [rows[0].length, rows.length]))?.focus();
    else return;
    event.preventDefault();
  });
  chart.append(grid);
  if (focused) cellAt(grid, focused)?.focus();
}
