const percent = (ratio) => `${ratio < 1 ? "−" : "+"}${Math.abs(100 * (ratio - 1)).toFixed(1)}%`;
const toneOf = (kernel) => ({ faster: "better", slower: "worse" })[kernel.verdict] ?? "same";
const shapeOf = (kernel) => `${kernel.grid.join("×")} / ${kernel.workgroup.join("×")}`;
const duration = (ns) => ns < 1e6 ? `${(ns / 1e3).toFixed(2)} µs` : `${(ns / 1e6).toFixed(2)} ms`;

function shape(tag, attributes, ...children) {
  const made = document.createElementNS(byId("plot").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// Both axes have one range, so that a kernel that changed as predicted lies on the diagonal.
function drawPlot(kernels) {
  const ratios = kernels.flatMap((kernel) => [kernel.predicted, kernel.ratio.value]);
  const [low, high] = [ratios.reduce((a, b) => Math.min(a, b), 0.99), ratios.reduce((a, b) => Math.max(a, b), 1.01)];
  const [least, most] = [low - (high - low) / 10, high + (high - low) / 10];
  const share = (ratio) => Math.min(1, Math.max(0, (ratio - least) / (most - least)));
  const [x, y] = [(ratio) => 64 + 400 * share(ratio), (ratio) => 310 - 300 * share(ratio)];
  const line = (x1, y1, x2, y2, kind) => shape("line", { x1: x(x1), y1: y(y1), x2: x(x2), y2: y(y2), class: kind });
  const rough = (most - least) / 7;
  const step = [1, 2, 5, 10].map((n) => n * 10 ** Math.floor(Math.log10(rough))).find((size) => size >= rough);
  for (let tick = Math.ceil((least - 1) / step); 1 + tick * step <= most; tick++) {
    const [at, kind] = [1 + tick * step, tick ? "grid" : "axis"];
    const label = tick ? percent(at).replace(".0", "") : "0";
    byId("plot").append(line(at, least, at, most, kind), line(least, at, most, at, kind),
      shape("text", { x: x(at), y: 326 }, label), shape("text", { x: 42, y: y(at) + 4 }, label));
  }
  byId("plot").append(line(least, least, most, most, "diagonal"),
    shape("text", { x: 264, y: 344 }, "predicted change in score"),
    shape("text", { transform: "translate(12 160) rotate(-90)" }, "measured change in time"));
  for (const kernel of kernels) {
    const { predicted, ratio: { value, interval } } = kernel;
    const size = 3 + 6 * Math.sqrt(kernel.total_ns[0] / kernels[0].total_ns[0]);
    const title = `${kernel.name}\n${shapeOf(kernel)}\npredicted ${percent(predicted)}, measured ${percent(value)}`;
    byId("plot").append(shape("g", { class: toneOf(kernel) }, shape("title", {}, title),
      line(predicted, interval[0], predicted, interval[1], "interval"),
      shape("circle", { cx: x(predicted), cy: y(value), r: size })));
  }
}

function kernelRow(kernel) {
  const cell = (text, tone) => Object.assign(element("td", tone, text), { title: text });
  return element("tr", "kernel",
    cell(kernel.name), cell(shapeOf(kernel)), cell(kernel.verdict.replaceAll("_", " "), toneOf(kernel)),
    cell(kernel.dispatches.map(grouped).join(" / ")), ...kernel.median_ns.map((ns) => cell(duration(ns))),
    cell(percent(kernel.ratio.value), toneOf(kernel)), cell(kernel.ratio.interval?.map(percent).join(" to ") ?? ""),
    cell(kernel.predicted ? percent(kernel.predicted) : ""));
}

function drawTimings() {
  const [before, after] = [0, 1].map((side) => timings.totals.reduce((total, part) => total + part.total_ns[side], 0));
  byId("timings-title").append(`: ${duration(before)} → ${duration(after)} in one run, ${percent(after / before)}`);
  byId("timings-notes").append(...notes.map((note) => element("p", "quiet", note)));
  const plotted = timings.kernels.filter((kernel) => kernel.predicted && kernel.ratio.interval);
  byId("plot-figure").hidden = !plotted.length;
  if (plotted.length) drawPlot(plotted);
  const showMore = () => {
    const shown = byId("kernels").childElementCount;
    byId("kernels").append(...timings.kernels.slice(shown, shown + PAGE).map(kernelRow));
    byId("more-kernels").hidden = timings.kernels.length <= shown + PAGE;
  };
  byId("more-kernels").onclick = showMore;
  showMore();
}

byId("timings").hidden = !timings;
if (timings) drawTimings();
