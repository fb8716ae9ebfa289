// Draws each chart from the table beside it. Without scripts, the tables remain.
import { focusedPlace, layCells, openCell, returnToCell } from "./insights-cells.js";
import { heatmap } from "./insights-heatmap.js";
import { trend } from "./insights-trend.js";

const FIGURES = { heatmap, trend };
// showSendToCloud is on by default, and nothing here may leave the studio.
const CONFIG = { displayModeBar: false, showSendToCloud: false, scrollZoom: false, doubleClick: false };
let loading;

function loadPlotly() {
  loading ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { onload: resolve, onerror: reject });
    script.src = document.querySelector('meta[name="plotly"]').content;
    document.head.append(script);
  });
  return loading;
}

async function draw(chart) {
  const table = document.getElementById(chart.dataset.table);
  const styles = getComputedStyle(chart);
  const token = (name) => styles.getPropertyValue(`--${name}`).trim();
  const { data, layout, cells } = FIGURES[chart.dataset.chart](table, token, chart);
  const shared = {
    paper_bgcolor: token("surface"),
    plot_bgcolor: token("surface"),
    font: { family: token("font"), size: 12, color: token("text-muted") },
    hoverlabel: { bgcolor: token("surface"), bordercolor: token("line-strong"), font: { color: token("text") }, align: "left" },
    dragmode: false,
  };
  const focused = focusedPlace(chart);
  if (chart.firstChild) Plotly.purge(chart.firstChild);
  const plot = document.createElement("div");
  chart.replaceChildren(plot);
  await Plotly.newPlot(plot, data, { ...shared, ...layout }, CONFIG);
  if (!cells || !plot.isConnected) return;
  plot.ariaHidden = "true";
  layCells(chart, cells, layout, focused);
  plot.on("plotly_click", ({ points: [point] }) => openCell(chart, [point.x, point.y]));
  plot.on("plotly_hover", ({ points: [point] }) => chart.classList.toggle("over-link", Boolean(point.customdata)));
}

async function drawAll() {
  if (!document.querySelector("[data-chart]")) return;
  try {
    await loadPlotly();
  } catch {
    for (const details of document.querySelectorAll(".as-table")) details.open = true;
    for (const picture of document.querySelectorAll("[data-chart], .legend, .cell-keys")) picture.hidden = true;
    return;
  }
  await Promise.all([...document.querySelectorAll("[data-chart]")].map(draw));
  returnToCell();
}

// Whoever reads the tables keeps them open from one filter to the next.
let opened = [];
document.addEventListener("htmx:beforeSwap", () => {
  opened = [...document.querySelectorAll(".as-table[open]")].map((details) => details.id);
});
document.addEventListener("htmx:afterSwap", () => {
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  drawAll();
});

let width = innerWidth;
let resizing;
addEventListener("resize", () => {
  if (innerWidth === width) return;
  width = innerWidth;
  clearTimeout(resizing);
  resizing = setTimeout(drawAll, 150);
});
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawAll);
addEventListener("pageshow", (event) => event.persisted && returnToCell());
drawAll();
