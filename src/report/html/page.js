"use strict";
const { view, metrics, timings, notes } = JSON.parse(document.getElementById("data").textContent);
const PAGE = 200;
const BIN_EDGES = [2, 5, 10, 20];
const byId = (id) => document.getElementById(id);

// Strings become text nodes here, so nothing from the input is ever parsed as markup.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

const grouped = (number) => number.toLocaleString("en-US");
const sum = (rows, side, metric) => rows.reduce((total, row) => total + row[side][metric.key], 0);

function change(rows, metric) {
  const [before, after] = [sum(rows, "old", metric), sum(rows, "new", metric)];
  const range = `${grouped(before)} → ${grouped(after)}`;
  if (before === after) return { percent: 0, text: "0", tone: "same", range };
  const percent = 100 * (after / before - 1);
  const text = before ? `${percent > 0 ? "+" : "−"}${Math.abs(percent).toFixed(2)}%` : "new";
  return { percent, text, tone: after > before === metric.moreIsBetter ? "better" : "worse", range };
}

function bar(tone, dimension, size) {
  const made = element("div", `bar ${tone}`);
  made.style[dimension] = size;
  return made;
}

function drawBars(id, bars) {
  const longest = Math.max(...bars.map(({ size }) => size).filter(Number.isFinite), 1e-9);
  byId(id).replaceChildren(...bars.flatMap(({ label, size, text, tone }) => [
    element("span", "", label),
    bar(tone, "width", `${100 * Math.min(1, size / longest)}%`),
    element("span", tone, text),
  ]));
}

function drawTargets(metric) {
  const targets = [...new Set(view.rows.map((row) => row.target))];
  targets.sort((a, b) => a.length - b.length || a.localeCompare(b));
  byId("targets-title").textContent = `Change by target: ${metric.label}`;
  drawBars("targets", targets.map((label) => {
    const { percent, text, tone } = change(view.rows.filter((row) => row.target === label), metric);
    return { label, size: Math.abs(percent), text, tone };
  }));
}

function drawHistogram(metric) {
  const spans = [0, ...BIN_EDGES].map((from, at) => at < BIN_EDGES.length ? `${from}–${BIN_EDGES[at]}%` : `>${from}%`);
  const [fell, rose] = metric.moreIsBetter ? ["worse", "better"] : ["better", "worse"];
  const bins = [
    ...spans.map((span) => ({ label: `▼\n${span}`, tone: fell, count: 0 })).reverse(),
    { label: "\nsame", tone: "same", count: 0 },
    ...spans.map((span) => ({ label: `▲\n${span}`, tone: rose, count: 0 })),
  ];
  for (const row of view.rows) {
    const { percent } = change([row], metric);
    const steps = 1 + BIN_EDGES.filter((edge) => Math.abs(percent) > edge).length;
    bins[spans.length + Math.sign(percent) * steps].count += 1;
  }
  const tallest = Math.max(...bins.map(({ count }) => count), 1);
  const shown = bins.slice(bins.findIndex(({ count }) => count), bins.findLastIndex(({ count }) => count) + 1);
  byId("histogram").replaceChildren(...shown.map(({ label, tone, count }) => element("div", "",
    grouped(count), bar(tone, "height", `${165 * count / tallest}px`), element("span", "quiet", label))));
}

function drawMetrics() {
  const buttons = metrics.map((metric) => {
    const { text, tone, range } = change(view.rows, metric);
    const button = element("button", "", element("strong", tone, text), metric.label, element("span", "quiet", range));
    button.onclick = () => {
      for (const other of buttons) other.setAttribute("aria-pressed", other === button);
      drawTargets(metric);
      drawHistogram(metric);
    };
    return button;
  });
  byId("metrics").append(...buttons);
  buttons[0].click();
}

function drawRules() {
  const used = view.rules.filter((rule) => rule.uses).sort((a, b) => b.uses - a.uses).slice(0, 10);
  byId("rules-section").hidden = !used.length;
  drawBars("rules", used.map(({ name, uses }) => ({ label: name, size: uses, text: grouped(uses), tone: "better" })));
}

function textColumn(title, text) {
  return { title, key: text, cell: (row) => Object.assign(element("td", "", text(row)), { title: text(row) }) };
}

function metricColumn(metric) {
  const cell = (row) => {
    const { text, tone, range } = change([row], metric);
    return Object.assign(element("td", tone, text), { title: range });
  };
  return { title: metric.key, hint: metric.label, key: (row) => change([row], metric).percent, cell };
}

const columns = [
  textColumn("function", (row) => row.demangled || row.name || "(unnamed)"),
  textColumn("file", (row) => row.path),
  textColumn("target", (row) => row.target),
  textColumn("status", (row) => row.status.replace("_", " ")),
  ...metrics.map(metricColumn),
];
const table = { sortedBy: columns.find((column) => column.title === "score"), direction: 1, limit: PAGE };

function detail(row) {
  const figures = metrics.map((metric) => `${metric.key} ${change([row], metric).range}`).join(" · ");
  const cell = element("td", "", element("p", "quiet", figures));
  cell.colSpan = columns.length;
  if (row.demangled) cell.append(element("p", "quiet", row.name));
  if (row.reason) cell.append(element("p", "", row.reason));
  const tones = { "+": "better", "-": "worse", "@": "quiet" };
  const lines = row.diff?.trimEnd().split("\n").map((line) => element("span", tones[line[0]], line));
  if (lines) cell.append(element("pre", "", ...lines));
  return element("tr", "detail", cell);
}

function functionRow(row) {
  const line = element("tr", "function", ...columns.map((column) => column.cell(row)));
  const opener = element("button", "", ...line.firstChild.childNodes);
  line.firstChild.append(opener);
  opener.setAttribute("aria-expanded", false);
  line.onclick = () => {
    const wasOpen = line.nextSibling?.className === "detail";
    if (wasOpen) line.nextSibling.remove();
    else line.after(detail(row));
    opener.setAttribute("aria-expanded", !wasOpen);
  };
  return line;
}

function drawTable() {
  const words = byId("filter").value.toLowerCase().split(/\s+/);
  const matches = (row) => {
    const text = [row.name, row.demangled, row.path, row.target, row.status].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const keyed = view.rows.filter(matches).map((row) => ({ row, key: table.sortedBy.key(row) }));
  keyed.sort((a, b) => table.direction * ((a.key > b.key) - (a.key < b.key)));
  byId("rows").replaceChildren(...keyed.slice(0, table.limit).map(({ row }) => functionRow(row)));
  byId("count").textContent = `${grouped(Math.min(keyed.length, table.limit))} of ${grouped(view.rows.length)}`;
  byId("more").hidden = keyed.length <= table.limit;
  byId("columns").childNodes.forEach((header, at) => {
    const order = table.direction > 0 ? "ascending" : "descending";
    header.setAttribute("aria-sort", columns[at] === table.sortedBy ? order : "none");
  });
}

function header(column) {
  const button = Object.assign(element("button", "", column.title), { title: column.hint ?? "" });
  button.onclick = () => {
    table.direction = column === table.sortedBy ? -table.direction : 1;
    table.sortedBy = column;
    drawTable();
  };
  return element("th", "", button);
}

function drawEstimates() {
  byId("heading").append(
    ...view.runs.map((run) => element("p", "quiet", run)),
    ...view.heading.map((line) => element("p", "", line)),
  );
  for (const [path, reason] of view.refused) byId("refused").append(element("li", "", `${path}: ${reason}`));
  byId("refused-section").hidden = !view.refused.length;
  byId("columns").append(...columns.map(header));
  byId("filter").oninput = drawTable;
  byId("more").onclick = () => {
    table.limit += PAGE;
    drawTable();
  };
  drawMetrics();
  drawRules();
  drawTable();
}

byId("estimates").hidden = !view;
if (view) drawEstimates();
