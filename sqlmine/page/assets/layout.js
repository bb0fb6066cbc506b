// Places a graph in a box. Nothing is random, so the same rules always give the same picture.

/** Gives each node an x and a y. A node has a `width`, a `height` and a `gap` to keep around it; a link is two nodes. */
function layOut(nodes, links, width, height) {
  const groups = components(nodes, links);
  const weight = (group) => group.length ** 1.25; // a tangle needs more room for each node than a pair does
  for (const [group, box] of shareOut(groups, weight, { x: 0, y: 0, width, height })) {
    const own = links.filter(([node]) => group.includes(node));
    spread(group, own);
    fit(group, own, box);
  }
  separate(nodes, width, height);
}

/** The connected parts, the largest first. */
function components(nodes, links) {
  const home = new Map(nodes.map((node) => [node, [node]]));
  for (const [one, other] of links) {
    if (home.get(one) === home.get(other)) continue;
    const joined = [...home.get(one), ...home.get(other)];
    for (const node of joined) home.set(node, joined);
  }
  return [...new Set(home.values())].sort((one, other) => other.length - one.length);
}

/** A box for each group, by halving the weight and cutting across the longer side. Labels make width count for less. */
function shareOut(groups, weight, box) {
  if (groups.length === 1) return [[groups[0], box]];
  const total = groups.reduce((sum, group) => sum + weight(group), 0);
  let [count, sum] = [1, weight(groups[0])];
  while (count < groups.length - 1 && sum + weight(groups[count]) / 2 < total / 2) sum += weight(groups[count++]);
  const [start, size] = box.width > 1.6 * box.height ? ["x", "width"] : ["y", "height"];
  const cut = (box[size] * sum) / total;
  return [
    ...shareOut(groups.slice(0, count), weight, { ...box, [size]: cut }),
    ...shareOut(groups.slice(count), weight, { ...box, [start]: box[start] + cut, [size]: box[size] - cut }),
  ];
}

/** Stress majorization (Gansner, Koren and North, 2004): distances on the page come to match those along the links. */
function spread(nodes, links) {
  const steps = nodes.map((one) => nodes.map((other) => (one === other ? 0 : Infinity)));
  for (const [one, other] of links.map((link) => link.map((node) => nodes.indexOf(node)))) steps[one][other] = steps[other][one] = 1;
  for (const [via, onward] of steps.entries()) {
    for (const row of steps) for (let to = 0; to < row.length; to += 1) row[to] = Math.min(row[to], row[via] + onward[to]);
  }
  const x = nodes.map((_, place) => Math.sqrt(place + 1) * Math.cos(place * 2.4));
  const y = nodes.map((_, place) => Math.sqrt(place + 1) * Math.sin(place * 2.4));
  for (let round = 0; round < 80; round += 1) {
    for (let one = 0; one < nodes.length; one += 1) {
      let [sumX, sumY, total] = [0, 0, 0];
      for (let other = 0; other < nodes.length; other += 1) {
        if (one === other) continue;
        const [dx, dy, wanted] = [x[one] - x[other], y[one] - y[other], steps[one][other]];
        const [stretch, weight] = [wanted / (Math.sqrt(dx * dx + dy * dy) || 1), 1 / (wanted * wanted)];
        sumX += weight * (x[other] + dx * stretch);
        sumY += weight * (y[other] + dy * stretch);
        total += weight;
      }
      [x[one], y[one]] = [sumX / total, sumY / total];
    }
  }
  nodes.forEach((node, place) => Object.assign(node, { x: x[place], y: y[place] }));
}

/** Turns the graph to lie along the box, and stretches it to fill that, though no link grows absurdly long. */
function fit(nodes, links, box) {
  const mean = (measure) => nodes.reduce((sum, node) => sum + measure(node), 0) / nodes.length;
  const [midX, midY] = [mean((node) => node.x), mean((node) => node.y)];
  const slant = Math.atan2(2 * mean(({ x, y }) => (x - midX) * (y - midY)), mean(({ x, y }) => (x - midX) ** 2 - (y - midY) ** 2)) / 2;
  const margins = { x: Math.max(...nodes.map((node) => node.width)) + 16, y: Math.max(...nodes.map((node) => node.height)) + 16 };
  const turn = (box.width - margins.x >= box.height - margins.y ? 0 : Math.PI / 2) - slant;
  for (const node of nodes) {
    [node.x, node.y] = [node.x * Math.cos(turn) - node.y * Math.sin(turn), node.x * Math.sin(turn) + node.y * Math.cos(turn)];
  }
  for (const [axis, size, longest] of [["x", "width", 200], ["y", "height", 120]]) {
    const [low, high] = extent(nodes.map((node) => node[axis]));
    const flow = links.reduce((sum, [from, to]) => sum + to[axis] - from[axis], 0); // links should run right and down
    const isFlat = high - low < 0.3;
    const scale = isFlat ? 0 : Math.min(longest, Math.max(0, box[size] - margins[axis]) / (high - low)) * (flow < 0 ? -1 : 1);
    for (const node of nodes) node[axis] = box[axis] + box[size] / 2 + (node[axis] - (low + high) / 2) * scale;
  }
}

/** Pushes nodes that overlap apart, the shortest way. */
function separate(nodes, width, height) {
  for (let [round, isCrowded] = [0, true]; isCrowded && round < 100; round += 1) {
    isCrowded = false;
    for (let place = 0; place < nodes.length; place += 1) {
      const one = nodes[place];
      for (const other of nodes.slice(place + 1)) {
        const gap = one.gap + other.gap;
        const overlapX = (one.width + other.width) / 2 + gap - Math.abs(one.x - other.x);
        const overlapY = (one.height + other.height) / 2 + gap - Math.abs(one.y - other.y);
        if (overlapX <= 0 || overlapY <= 0) continue;
        const [axis, overlap] = overlapX < overlapY ? ["x", overlapX] : ["y", overlapY];
        const push = (overlap / 2 + 0.5) * (one[axis] < other[axis] ? -1 : 1);
        one[axis] += push;
        other[axis] -= push;
        isCrowded = true;
      }
      one.x = Math.max(one.width / 2, Math.min(one.x, width - one.width / 2));
      one.y = Math.max(one.height / 2, Math.min(one.y, height - one.height / 2));
    }
  }
}
