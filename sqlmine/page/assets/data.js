// Unpacks what contents.py chose. An item is its place in `names`, which is in the order of code points.
const data = JSON.parse(document.getElementById("data").textContent);
const { names } = data;

/** Text as a search compares it. */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/\s+/g, " ").trim();
const searchable = names.map(folded);
const pairKey = (one, other) => Math.min(one, other) * names.length + Math.max(one, other);

// A run that found no basket has no segment.
const segments = (data.segments.length ? data.segments : [[null, 0, null, 0]]).map(
  ([name, basketCount, minCount, storedCount]) => ({
    name, basketCount, minCount, storedCount,
    rules: [], // the best first
    counts: new Map(), // of each item, the commonest first
    pairs: new Map(),
    changes: [],
    changeCounts: { new: 0, gone: 0, changed: 0 },
  }),
);

for (const [place, id, antecedent, consequent, ...rest] of data.rules) {
  const [count, antecedentCount, support, confidence, lift, leverage, conviction, isRedundant, isHeadline] = rest;
  segments[place].rules.push({
    id, antecedent, consequent, items: [...antecedent, ...consequent],
    count, antecedentCount, support, confidence, lift, leverage, conviction, isRedundant, isHeadline,
  });
}
for (const [place, [item], count] of data.items) segments[place].counts.set(item, count);
for (const [place, pair, count, lift] of data.pairs) segments[place].pairs.set(pairKey(...pair), { count, lift });
for (const [place, added, gone, changed] of data.changeCounts) segments[place].changeCounts = { new: added, gone, changed };
for (const [place, kind, antecedent, consequent, previousConfidence, confidence, previousLift, lift] of data.changes) {
  segments[place].changes.push({
    kind, antecedent, consequent, items: [...antecedent, ...consequent],
    previousConfidence, confidence, previousLift, lift,
  });
}

const categories = new Map();
for (const [[item, category]] of data.members) categories.set(item, [...(categories.get(item) ?? []), category]);

/** What the reader is looking at. */
const view = { segment: segments[0], items: [], rules: [], isFiltered: false };
