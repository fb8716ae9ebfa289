const STEPS = 5;
const LIGHT_TEXT_FROM = 4;
const ROW_HEIGHT = 26;
const NARROWEST_CELL = 34;
const WIDEST_CELL = 130;
const LINE_HEIGHT = 16;
const MOST_LINES = 4;

// Plotly reads tags and links in its labels, and these are users' file names.
const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const keepEnd = (text, length) => (text.length > length ? `…${text.slice(1 - length)}` : text);
const keepStart = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);
const band = (header) => ({ label: header.querySelector("span").textContent, detail: header.querySelector("small").textContent });
const described = ({ label, detail }) => (detail ? `${label} (${detail})` : label);

function wrapped(text, fits) {
  const lines = [];
  for (const word of text.split(/(?<=[ -])/)) {
    if (lines.length && fits((lines.at(-1) + word).trimEnd())) lines[lines.length - 1] += word;
    else lines.push(word);
  }
  return lines.map((line) => line.trimEnd());
}

function square(cell) {
  const value = cell.dataset.files ? Number(cell.textContent) : null;
  return { value, files: Number(cell.dataset.files), address: cell.querySelector("a")?.href ?? "" };
}

// A few large counts would leave all the others in the palest step, so the steps grow geometrically.
function stepper(values) {
  const most = Math.max(...values);
  const least = Math.min(...values, Math.max(most / STEPS, 1));
  const range = Math.log(Math.max(most / least, STEPS));
  return (value) => value && 1 + Math.min(STEPS - 1, Math.floor((STEPS * Math.log(value / least)) / range));
}

export function heatmap(table, token, chart) {
  const columns = [...table.tHead.rows[0].cells].slice(1).map(band);
  const rows = [...table.tBodies[0].rows].map(({ cells: [header, ...cells] }) => ({ ...band(header), squares: cells.map(square) }));
  const grid = (of) => rows.map((row) => row.squares.map((it, x) => of(it, row, columns[x])));
  const step = stepper(grid((it) => it.value).flat().filter(Boolean));
  const figure = ({ value, files }) => (value === null ? "Not checked" : `${chart.dataset.unit}: ${value}. Files checked: ${files}`);
  const hover = (it, row, column) => `${plain(described(row))}<br>${plain(described(column))}<br><b>${figure(it)}</b>`;
  const ink = (value) => token(!value ? "text-muted" : step(value) >= LIGHT_TEXT_FROM ? "on-heat-high" : "on-heat-low");
  const figures = rows.flatMap((row, y) => row.squares.map(({ value }, x) => ({ x, y, value })));

  const rowLabels = rows.map(({ label, detail }) =>
    chart.clientWidth < 600 ? keepEnd(label, 22) : keepEnd(detail ? `${label} (${detail})` : label, 46),
  );
  const isCriterion = ({ label }) => /^\d+\.\d+\.\d+$/.test(label);
  const columnLabels = columns.map((it) => keepStart(isCriterion(it) ? `${it.label} ${it.detail}` : it.label, 48));
  const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: `12px ${token("font")}` });
  const widthOf = (labels) => Math.max(...labels.map((label) => ruler.measureText(label).width));
  const left = widthOf(rowLabels) + 12;
  const cellWidth = (right) => Math.min(Math.max((chart.clientWidth - left - right) / columns.length, NARROWEST_CELL), WIDEST_CELL);
  const stacked = columnLabels.map((label) => wrapped(label, (line) => widthOf([line]) + 8 <= cellWidth(0)));
  const lines = Math.max(...stacked.map((label) => label.length));
  const slanted = lines > MOST_LINES || widthOf(stacked.flat()) + 4 > cellWidth(0);
  const top = slanted ? widthOf(columnLabels) * 0.62 + 20 : 8 + LINE_HEIGHT * lines;
  const right = slanted ? widthOf(columnLabels.slice(-2)) * 0.8 : 0;
  const axis = (labels) => ({
    tickvals: labels.map((_, index) => index),
    ticktext: labels.map((label) => [label].flat().map(plain).join("<br>")),
    ticks: "",
    ticklabelstandoff: 4,
    ticklabeloverflow: "allow",
    showgrid: false,
    zeroline: false,
    fixedrange: true,
    automargin: false,
  });

  return {
    cells: grid((it, row, column) => ({ words: `${described(row)}. ${described(column)}. ${figure(it)}.`, address: it.address })),
    data: [
      {
        type: "heatmap",
        z: grid((it) => step(it.value)),
        zmin: 0,
        zmax: STEPS,
        colorscale: Array.from({ length: STEPS + 1 }, (_, index) => [index / STEPS, token(`heat-${index}`)]),
        showscale: false,
        xgap: 2,
        ygap: 2,
        text: grid(hover),
        hoverinfo: "text",
        customdata: grid((it) => it.address),
      },
      {
        type: "scatter",
        mode: "text",
        x: figures.map((it) => it.x),
        y: figures.map((it) => it.y),
        text: figures.map(({ value }) => (value === null ? "–" : value >= 10_000 ? `${Math.round(value / 1000)}k` : `${value}`)),
        textfont: { size: 11, color: figures.map((it) => ink(it.value)) },
        hoverinfo: "skip",
      },
    ],
    layout: {
      width: Math.floor(left + right + cellWidth(right) * columns.length),
      height: top + 2 + ROW_HEIGHT * rows.length,
      margin: { l: left, r: right, t: top, b: 2 },
      minreducedheight: 2,
      minreducedwidth: 2,
      showlegend: false,
      xaxis: { ...axis(slanted ? columnLabels : stacked), side: "top", tickangle: slanted ? -38 : 0, range: [-0.5, columns.length - 0.5] },
      yaxis: { ...axis(rowLabels), range: [rows.length - 0.5, -0.5], tickfont: { color: token("text") } },
    },
  };
}
