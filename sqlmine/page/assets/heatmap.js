// How often the commonest items are in a basket together.
let heatmapItems = [];

/** With filters on, those of the rules that pass, the chosen items first. One whose row would be blank is passed over. */
function commonestItems(most) {
  const inRules = new Set(view.rules.flatMap((rule) => rule.items));
  const common = [...view.segment.counts.keys()].filter((item) => !view.isFiltered || inRules.has(item));
  const ordered = [...new Set([...view.items.filter((item) => inRules.has(item)), ...common])];
  const paired = new Set();
  for (const [place, item] of ordered.slice(0, 20 * most).entries()) {
    const partners = ordered.slice(0, place).filter((other) => view.segment.pairs.has(pairKey(item, other)));
    if (!partners.length || new Set([...paired, item, partners[0]]).size > most) continue;
    for (const each of [item, ...partners]) if (paired.size < most) paired.add(each);
  }
  return ordered.filter((item) => paired.has(item));
}

function heatColours(measure, values) {
  const [low, high] = extent(values);
  if (measure === "count") {
    const colorscale = showScale("heatmap", "--count-scale", "Baskets with both", whole(low), whole(high));
    return { colorscale, zmin: Math.log(low || 1) - 1e-6, zmax: Math.log(high || 1) + 1e-6 };
  }
  const furthest = Math.max(high, 1 / low, 1.1); // so that a lift of 1 is in the middle
  const colorscale = showScale("heatmap", "--balance-scale", "Lift", `${decimal(1 / furthest)}, apart`, `${decimal(furthest)}, together`);
  return { colorscale, zmin: -Math.log(furthest), zmax: Math.log(furthest) };
}

function heatmapChart(width) {
  const { counts, pairs } = view.segment;
  const items = (heatmapItems = commonestItems(width < 450 ? 10 : 16));
  const cells = items.map((row) => items.map((column) => pairs.get(pairKey(row, column))));
  const measure = byId("heat").value;
  const values = cells.flat().filter(Boolean).map((cell) => cell[measure]);
  if (!values.length) return { why: view.isFiltered && !view.rules.length ? "No rule passes these filters." : "No pair of these items is stored." };
  byId("heatmap-note").textContent =
    `A blank is a pair that ${data.arePairsCut ? "was not stored or did not fit in the page" : "was too rare, or not mined"}. Click to filter.`;

  function hover(row, column) {
    const cell = pairs.get(pairKey(row, column));
    if (row === column) return hoverText(`${names[row]}: in ${some(counts.get(row), "basket")}`);
    const found = cell ? `together in ${some(cell.count, "basket")}, ${rate(cell.lift)}` : "no count in this page";
    return hoverText(`${names[row]} and ${names[column]}: ${found}.`);
  }

  const labels = items.map((item) => shortened(names[item], Math.min(190, width * 0.4)));
  const margin = Math.max(...labels.map(textWidth)) + 10;
  const side = Math.min(width - margin - 4, items.length * 60, 420);
  const spare = (width - margin - side) / 2;
  const axis = {
    type: "linear", tickvals: items.map((_, place) => place), ticktext: labels.map(plain), ticks: "", ticklabelstandoff: 4,
    ticklabeloverflow: "allow", showgrid: false, zeroline: false, fixedrange: true,
    showline: true, mirror: true, linecolor: styled("--line"),
  };
  const below = margin * Math.sin(Math.PI / 3) + 16;
  return {
    traces: [{
      type: "heatmap", showscale: false, xgap: 2, ygap: 2, hoverinfo: "text", ...heatColours(measure, values),
      z: cells.map((row) => row.map((cell) => (cell ? Math.log(cell[measure] || 1) : null))),
      text: items.map((row) => items.map((column) => hover(row, column))),
    }],
    layout: {
      height: side + below + 4, margin: { l: margin + spare, r: spare, t: 4, b: below },
      xaxis: { ...axis, tickangle: -60, range: [-0.5, items.length - 0.5] }, yaxis: { ...axis, range: [items.length - 0.5, -0.5] },
    },
    itemsAt: ({ x, y }) => [...new Set([items[y], items[x]])],
  };
}

function setUpHeatmap() {
  byId("heat").addEventListener("change", drawCharts);
  // Plotly reports no click on a tick, so its item is found by its place among the others.
  byId("heatmap").addEventListener("click", ({ target }) => {
    const tick = target.closest(".xtick, .ytick");
    if (!tick) return;
    const edge = (each) => each.getBoundingClientRect()[tick.matches(".xtick") ? "right" : "top"];
    filterTo([heatmapItems[[...tick.parentNode.children].filter((each) => edge(each) < edge(tick)).length]]);
  });
}
