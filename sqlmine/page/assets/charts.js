// What the three charts share: colours, safe text, and when to draw.
const PRINT_WIDTH = 640; // fits A4 and Letter
const LABEL_SIZE = 12;
const root = document.documentElement;
const isPrinting = () => root.classList.contains("printing");
const styled = (name) => getComputedStyle(root).getPropertyValue(name).trim();

/** Plotly reads tags and entities in any text that it is given. */
const plain = (text) => text.replace(/[&<>$]/g, (mark) => `&#${mark.charCodeAt(0)};`).replace(/[\r\n]/g, " ");

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `${LABEL_SIZE}px ${getComputedStyle(document.body).fontFamily}`;
const textWidth = (text) => ruler.measureText(text).width;

/** Cut in the middle, since the names of a range often differ only at one end. Hovering shows the whole. */
function shortened(text, width) {
  if (textWidth(text) <= width) return text;
  const letters = [...text];
  const cut = (kept) => `${letters.slice(0, Math.ceil(kept / 2)).join("")}…${letters.slice(-Math.floor(kept / 2)).join("")}`;
  let kept = Math.min(letters.length - 1, 80);
  while (kept > 4 && textWidth(cut(kept)) > width) kept -= 1;
  return cut(kept);
}

/** Plotly does not wrap text by itself. */
function wrapped(text, letters) {
  const lines = [];
  for (const word of text.split(" ")) {
    if (lines.length && lines.at(-1).length + word.length < letters) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  return lines;
}
const hoverText = (text) => wrapped(text, 40).map(plain).join("<br>");
const ruleText = (rule) => sentence(rule, (item) => names[item]).join("");

function extent(values) {
  return values.reduce(([low, high], value) => [Math.min(low, value), Math.max(high, value)], [Infinity, -Infinity]);
}

/** Shows a colour scale under a chart, and gives it in Plotly's form. */
function showScale(id, variable, title, low, high) {
  const colours = styled(variable).split(/,\s*/);
  const bar = element("i", { style: `background: linear-gradient(to right, ${colours})` });
  byId(`${id}-legend`).replaceChildren(element("strong", {}, title), ...(low === high ? [low] : [low, bar, high]));
  return colours.map((colour, place) => [place / (colours.length - 1), colour]);
}

/** Colours for some of the rules shown. The scale is logarithmic, or a few huge lifts would flatten the rest. */
function liftColours(id, rules) {
  const [low, high] = extent(view.rules.map((rule) => rule.lift));
  return {
    color: rules.map((rule) => Math.log(rule.lift)), cmin: Math.log(low) - 1e-6, cmax: Math.log(high) + 1e-6,
    colorscale: showScale(id, "--lift-scale", "Lift", decimal(low), decimal(high)),
  };
}

/** `build` takes the width, and gives traces and a layout, or why there is nothing to draw. */
function draw(id, build) {
  const chart = byId(id);
  if (!chart.parentNode.offsetWidth) return;
  chart.hidden = false;
  const width = isPrinting() ? PRINT_WIDTH : chart.clientWidth;
  const { traces, layout, itemsAt, why } = build(width);
  chart.hidden = byId(`${id}-legend`).hidden = byId(`${id}-note`).hidden = Boolean(why);
  Object.assign(byId(`${id}-empty`), { hidden: !why, textContent: why ?? "" });
  if (why) return;
  const isNew = !chart.itemsAt;
  const font = { family: getComputedStyle(chart).fontFamily, size: LABEL_SIZE, color: styled("--ink") };
  const hoverlabel = { bgcolor: styled("--ink"), bordercolor: styled("--ink"), align: "left", font: { ...font, color: styled("--card") } };
  const clear = "rgba(0,0,0,0)";
  chart.itemsAt = itemsAt;
  Plotly.react(
    chart, traces,
    { width, font, hoverlabel, paper_bgcolor: clear, plot_bgcolor: clear, showlegend: false, hovermode: "closest", dragmode: false, ...layout },
    { displayModeBar: false, typesetMath: false, doubleClick: false, showTips: false },
  );
  if (isNew) chart.on("plotly_click", ({ points }) => filterTo(chart.itemsAt(points[0])));
}

const chartSteps = () => [["network", networkChart], ["scatter", scatterChart], ["heatmap", heatmapChart]];
let drawing = 0;

/** One chart in each turn, after the table is on the screen. A newer call takes over, so typing never waits for all. */
async function drawCharts() {
  const mine = ++drawing;
  byId("charts").setAttribute("aria-busy", true);
  if (!window.Plotly) return;
  if (!document.hidden) await new Promise(requestAnimationFrame);
  for (const step of chartSteps()) {
    await new Promise((resume) => setTimeout(resume));
    if (mine !== drawing) return;
    draw(...step);
  }
  byId("charts").setAttribute("aria-busy", false);
}

function setUpCharts() {
  let width = root.clientWidth;
  addEventListener("resize", () => {
    if (width !== root.clientWidth) drawCharts();
    width = root.clientWidth;
  });
  addEventListener("DOMContentLoaded", drawCharts);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawCharts);
  for (const type of ["beforeprint", "afterprint"]) {
    addEventListener(type, () => {
      root.classList.toggle("printing", type === "beforeprint");
      for (const step of chartSteps()) draw(...step);
    });
  }
}
