// Each series has its own marker and dash as well as its own colour.
const LOOKS = {
  score: { colour: "accent", symbol: "circle", dash: "solid" },
  critical: { colour: "bad", symbol: "square", dash: "solid" },
  moderate: { colour: "warn", symbol: "triangle-up", dash: "dash" },
  low: { colour: "info", symbol: "diamond", dash: "dot" },
};
const DAY = 24 * 60 * 60 * 1000;
const TICK_FORMATS = [
  { dtickrange: [null, 59_999], value: "%H:%M:%S\n%-d %b" },
  { dtickrange: [60_000, DAY - 1], value: "%H:%M\n%-d %b" },
  { dtickrange: [DAY, null], value: "%-d %b" },
];

export function trend(table, token, chart) {
  const rows = [...table.tBodies[0].rows];
  const series = [...table.querySelectorAll("[data-series]")].map((header) => {
    const { colour, symbol, dash } = LOOKS[header.dataset.series];
    const isScore = header.dataset.series === "score";
    return {
      type: "scatter",
      mode: "lines+markers",
      name: header.textContent,
      x: rows.map((row) => row.querySelector("time").dateTime),
      y: rows.map((row) => Number(row.cells[header.cellIndex].textContent)),
      yaxis: isScore ? "y2" : "y",
      showlegend: !isScore,
      cliponaxis: false,
      line: { color: token(colour), width: 2, dash },
      marker: { symbol, size: 7 },
    };
  });
  const axis = { gridcolor: token("line"), zerolinecolor: token("line-strong"), fixedrange: true, ticklabelstandoff: 6 };
  const title = (text) => ({ text, standoff: 8 });
  return {
    data: series.filter(({ y }) => y.some(Number.isFinite)),
    layout: {
      width: chart.clientWidth,
      height: 336,
      margin: { l: 60, r: 16, t: 12, b: 64 },
      hovermode: "x unified",
      hoversubplots: "axis",
      showlegend: true,
      legend: { orientation: "h", yref: "container", y: 0, x: 0, itemclick: false, itemdoubleclick: false },
      xaxis: { ...axis, type: "date", showgrid: false, tickformatstops: TICK_FORMATS, hoverformat: "%-d %b %Y, %H:%M", spikethickness: 1 },
      yaxis: { ...axis, domain: [0, 0.44], rangemode: "tozero", title: title("Findings"), nticks: 4 },
      yaxis2: { ...axis, domain: [0.56, 1], range: [0, 102], tickvals: [0, 25, 50, 75, 100], title: title("Score") },
    },
  };
}
