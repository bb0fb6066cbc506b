// Items and their strongest rules. A rule is a dot: lines come to it from its left side, and arrows go to its right.
const LINE_HEIGHT = 15.6; // Plotly's, for LABEL_SIZE

/** The best rules that fit. Those that have two items in common with one already taken only make up a small number. */
function strongestRules(room) {
  const [rules, items, pairs, itemsets] = [[], new Set(), new Set(), new Set()];
  let links = 0;
  for (const [wanted, mayRepeat] of [[room, false], [room / 3, true]]) {
    for (const rule of view.rules) {
      if (rules.length >= wanted) break;
      const repeats = rule.items.some((one) => rule.items.some((other) => one < other && pairs.has(pairKey(one, other))));
      if (repeats && !mayRepeat) continue;
      const itemset = [...rule.items].sort().join();
      if (itemsets.has(itemset)) continue;
      if (rules.length && (new Set([...items, ...rule.items]).size > room || links + rule.items.length > 2.5 * room)) break;
      rules.push(rule);
      itemsets.add(itemset);
      links += rule.items.length;
      for (const one of rule.items) {
        items.add(one);
        for (const other of rule.items) pairs.add(pairKey(one, other));
      }
    }
  }
  return [rules, [...items]];
}

/** A name takes up to three lines, broken after a space or a joining mark. */
function itemNode(item, widest) {
  const all = [];
  for (const piece of names[item].trim().match(/[^\s=_/-]*[\s=_/-]*/g)) {
    all.push(all.length && (!piece || textWidth((all.at(-1) + piece).trim()) <= widest) ? all.pop() + piece : piece);
  }
  const lines = [...all.slice(0, 2), all.slice(2).join("")].filter(Boolean).map((line) => shortened(line.trim(), widest));
  return { item, lines, gap: 11, width: Math.max(0, ...lines.map(textWidth)) + 14, height: lines.length * LINE_HEIGHT + 10 };
}

/** A line between the edges of two nodes, with a head if it ends at an item. Null lifts the pen. */
function arrow([from, to]) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const inside = (node) => (node.rule ? 0 : Math.min(node.width / 2 / Math.abs(dx), node.height / 2 / Math.abs(dy), 0.9));
  const along = (share) => [from.x + dx * share, from.y + dy * share];
  const [x, y] = along(1 - inside(to));
  const barb = (angle) => [x - 8 * Math.cos(Math.atan2(dy, dx) + angle), y - 8 * Math.sin(Math.atan2(dy, dx) + angle)];
  const lift = [null, null];
  return [along(inside(from)), [x, y], lift, ...(to.rule ? [] : [barb(0.45), [x, y], barb(-0.45), lift])];
}

function networkChart(width) {
  if (!view.rules.length) return { why: "No rule passes these filters." };
  const isNarrow = width < 600;
  const [rules, items] = strongestRules(isNarrow ? 11 : width < 900 ? 16 : 24);
  const height = Math.min(isNarrow ? 560 : 540, 80 + (items.length + rules.length) * (isNarrow ? 22 : 16));
  const labels = new Map(items.map((item) => [item, itemNode(item, isNarrow ? 125 : 150)]));
  const dots = rules.map((rule) => ({ rule, gap: 0, width: 26, height: 26 }));
  const links = dots.flatMap((dot) => [
    ...dot.rule.antecedent.map((item) => [labels.get(item), dot]), ...dot.rule.consequent.map((item) => [dot, labels.get(item)]),
  ]);
  const named = [...labels.values()];
  layOut([...named, ...dots], links, width, height);

  byId("network-note").textContent =
    (rules.length < view.rules.length ? `${whole(rules.length)} of the ${whole(view.rules.length)} rules: the best that differ. ` : "") +
    "Each dot is a rule, larger for more baskets, and its arrow points to what they also had. Click an item to filter to it.";
  const path = links.flatMap(arrow);
  const places = (nodes) => ({ type: "scatter", x: nodes.map((node) => node.x), y: nodes.map((node) => node.y) });
  // Plotly hovers near points, so unseen ones along each label make all of it a target.
  const targets = named.flatMap((node) => [-0.35, 0, 0.35].map((share) => ({ ...node, x: node.x + share * node.width })));
  const mostBaskets = Math.max(...rules.map((rule) => rule.count));
  const label = (node) => node.lines.map((line) => (view.items.includes(node.item) ? `<b>${plain(line)}</b>` : plain(line))).join("<br>");
  const hiddenAxis = { visible: false, fixedrange: true };
  return {
    traces: [
      { type: "scatter", mode: "lines", hoverinfo: "skip", x: path.map(([x]) => x), y: path.map(([, y]) => y),
        line: { width: 1, color: styled("--edge"), simplify: false } },
      { ...places(dots), mode: "markers", hoverinfo: "text", hovertext: rules.map((rule) => hoverText(ruleText(rule))),
        marker: { ...liftColours("network", rules), size: rules.map((rule) => 7 + 13 * Math.sqrt(rule.count / (mostBaskets || 1))),
                  opacity: 1, line: { width: 1.5, color: styled("--card") } } },
      { ...places(named), mode: "text", hoverinfo: "skip", text: named.map(label) },
      { ...places(targets), mode: "markers", marker: { size: 16, opacity: 0 }, hoverinfo: "text",
        hovertext: targets.map(({ item }) => hoverText(`${names[item]}: in ${some(view.segment.counts.get(item), "basket")}`)) },
    ],
    layout: {
      height, margin: { l: 0, r: 0, t: 0, b: 0 },
      xaxis: { ...hiddenAxis, range: [0, width] }, yaxis: { ...hiddenAxis, range: [height, 0] },
    },
    itemsAt: ({ curveNumber, pointNumber }) => (curveNumber === 1 ? rules[pointNumber].items : [targets[pointNumber].item]),
  };
}
