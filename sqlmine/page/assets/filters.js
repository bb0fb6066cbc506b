// Which rules pass the filters.

/** The threshold in a field. Rounding makes 7% the very number that 7 / 100 gives, so that it is inclusive. */
const least = (measure, unit) => Number((Number(byId(`min-${measure}`).value) / unit).toPrecision(15));

/** A test of a rule's items, which suits a change as well: search, chosen items, side and size. */
function itemFilter() {
  const side = byId("side").value;
  const [fewest, most] = (byId("size").value || "0 Infinity").split(" ").map(Number);
  const words = folded(byId("search").value).split(" ").filter(Boolean);
  const matches = words.map((word) => searchable.map((name) => name.includes(word)));
  return (rule) =>
    rule.items.length >= fewest && rule.items.length <= most &&
    view.items.every((item) => rule[side].includes(item)) &&
    matches.every((isMatch) => rule[side].some((item) => isMatch[item]));
}

function applyFilters() {
  const hasItems = itemFilter();
  const [support, confidence, lift] = [least("support", 100), least("confidence", 100), least("lift", 1)];
  const passing = view.segment.rules.filter(
    (rule) => rule.support >= support && rule.confidence >= confidence && rule.lift >= lift && hasItems(rule),
  );
  const terms = [
    byId("search").value.trim() && `matching “${byId("search").value.trim()}”`,
    byId("size").value && `of ${byId("size").selectedOptions[0].text.toLowerCase()}`,
    support && `support ≥ ${byId("min-support").value}%`,
    confidence && `confidence ≥ ${byId("min-confidence").value}%`,
    lift && `lift ≥ ${lift}`,
  ].filter(Boolean);
  view.rules = byId("redundant").checked ? passing : passing.filter((rule) => !rule.isRedundant);
  view.isFiltered = view.segment.rules.length > 0 && terms.length + view.items.length > 0;

  const redundant = passing.filter((rule) => rule.isRedundant).length;
  const hidden = passing.length - view.rules.length;
  if (hidden) terms.push(`${whole(hidden)} redundant hidden`);
  byId("shown").replaceChildren(
    `${whole(view.rules.length)} of ${some(view.segment.rules.length, "rule")}`,
    element("span", { class: "quiet" }, terms.map((term) => ` · ${term}`).join("")),
  );
  byId("redundant-label").textContent = `Show redundant rules (${whole(redundant)})`;
  byId("clear").hidden = !view.isFiltered;
}

function offerSizes() {
  const longest = segments.flatMap((segment) => segment.rules).reduce((most, rule) => Math.max(most, rule.items.length), 2);
  const sizes = Array.from({ length: longest - 1 }, (_, place) => place + 2);
  byId("size").append(
    new Option("Any", ""),
    ...sizes.map((size) => new Option(`${size} items`, `${size} ${size}`)),
    ...sizes.slice(1, -1).map((size) => new Option(`Up to ${size} items`, `2 ${size}`)),
  );
}
