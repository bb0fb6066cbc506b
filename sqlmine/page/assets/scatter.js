// Support against confidence, coloured by lift.
const MOST_DOTS = 600; // more would be slow to draw, and would hide each other

/** The rules in groups that would fall on much the same spot, each with its highest lift first. */
function spots(rules, across) {
  if (rules.length <= MOST_DOTS) return rules.map((rule) => [rule]);
  const byLift = [...rules].sort((one, other) => other.lift - one.lift);
  const shares = [across, (rule) => rule.confidence].map((measure) => {
    const values = byLift.map(measure);
    const [low, high] = extent(values);
    return values.map((value) => (value - low) / (high - low || 1));
  });
  for (let cells = 100; ; cells = Math.floor(cells * 0.85)) {
    const groups = new Map();
    byLift.forEach((rule, place) => {
      const key = Math.round(shares[0][place] * cells) * 1000 + Math.round(shares[1][place] * cells);
      if (!groups.get(key)?.push(rule)) groups.set(key, [rule]);
    });
    if (groups.size <= MOST_DOTS) return [...groups.values()];
  }
}

/** Ticks at 1, 2 and 5 times each power of ten. */
function logTicks(low, high) {
  const steps = high / low > 300 ? [1] : [1, 2, 5];
  const tickvals = [];
  for (let power = Math.floor(Math.log10(low)); power <= 0; power += 1) tickvals.push(...steps.map((step) => step * 10 ** power));
  return { type: "log", tickvals, ticktext: tickvals.map((value) => `${Number((value * 100).toPrecision(1))}%`) };
}

function scatterChart(width) {
  if (!view.rules.length) return { why: "No rule passes these filters." };
  const [low, high] = extent(view.rules.map((rule) => rule.support));
  const isLog = high / low > 8;
  const groups = spots(view.rules, (rule) => (isLog ? Math.log(rule.support) : rule.support));
  groups.sort(([one], [other]) => one.lift - other.lift); // the highest lifts on top
  const rules = groups.map(([rule]) => rule);
  byId("scatter-note").textContent = rules.length < view.rules.length
    ? "Each dot is a rule; where several crowd, the one with the highest lift. Click one to filter to its items."
    : "Each dot is a rule. Click one to filter to its items.";
  const axis = (text) => ({
    title: { text, standoff: 10, font: { size: LABEL_SIZE, color: styled("--quiet") } }, tickfont: { color: styled("--quiet") },
    gridcolor: styled("--line"), zeroline: false, fixedrange: true, tickformat: ".3~%", nticks: 7, ticklabelstandoff: 4, type: "linear",
  });
  // Left to itself, Plotly would put one value in the middle of a range from -100% to 200%.
  const around = ([least, most]) => (least === most ? { range: [0, Math.min(1.04, most * 2)] } : {});
  return {
    traces: [{
      type: "scatter", mode: "markers", hoverinfo: "text",
      x: rules.map((rule) => rule.support), y: rules.map((rule) => rule.confidence),
      hovertext: groups.map(([rule, ...rest]) => hoverText(ruleText(rule)) + (rest.length ? `<br>${some(rest.length, "more rule")} here.` : "")),
      marker: { ...liftColours("scatter", rules), size: rules.length > 200 ? 7 : 10, line: { width: 0.5, color: styled("--card") } },
    }],
    layout: {
      height: isPrinting() ? 280 : Math.max(300, Math.min(width * 0.9, 490)), margin: { l: 62, r: 12, t: 8, b: 48 },
      xaxis: { ...axis(isLog ? "Support (logarithmic scale)" : "Support"), ...(isLog ? logTicks(low, high) : around([low, high])) },
      yaxis: { ...axis("Confidence"), ...around(extent(rules.map((rule) => rule.confidence))) },
    },
    itemsAt: (point) => rules[point.pointNumber].items,
  };
}
