// The table of rules, and the same rules as CSV.
const [FIRST_ROWS, MORE_ROWS] = [10, 50];
const COLUMNS = { count: whole, support: percent, confidence: percent, lift: decimal, leverage: percent, conviction: decimal };
const table = { sort: null, direction: 1, rows: FIRST_ROWS };
const collator = new Intl.Collator(undefined, { numeric: true });
const sideText = (items) => items.map((item) => names[item]).join(", ");

/** Sorting is stable, so ties stay best first. A conviction is missing where the rule never fails, which is the most. */
function sortedRules() {
  const { sort, direction } = table;
  if (!sort) return view.rules;
  if (sort in COLUMNS) {
    const value = (rule) => rule[sort] ?? Number.MAX_VALUE;
    return [...view.rules].sort((one, other) => direction * (value(one) - value(other)));
  }
  const keyed = view.rules.map((rule) => [sideText(rule[sort]), rule]);
  return keyed.sort(([one], [other]) => direction * collator.compare(one, other)).map(([, rule]) => rule);
}

function ruleRow(rule) {
  const left = sideCell(rule.antecedent);
  if (rule.isRedundant) left.append(" ", element("span", { class: "tag" }, "redundant"));
  const numbers = Object.entries(COLUMNS).map(
    ([name, show]) => element("td", { class: name }, rule[name] === null ? "–" : show(rule[name])),
  );
  return element("tr", {}, left, sideCell(rule.consequent), ...numbers);
}

function showTable() {
  const rows = sortedRules().slice(0, table.rows);
  const isCut = rows.length < view.rules.length;
  byId("rules").tBodies[0].replaceChildren(...rows.map(ruleRow));
  byId("no-rules").hidden = rows.length > 0;
  byId("rows-shown").textContent = isCut ? `The ${table.sort ? "first" : "best"} ${whole(rows.length)} of ${whole(view.rules.length)}` : "";
  byId("more").hidden = !isCut;
  byId("save").disabled = !rows.length;
}

/** A heading sorts one way, then the other, and then gives back the order of merit. */
function sortBy(heading) {
  const name = heading.dataset.sort;
  const first = name in COLUMNS ? -1 : 1;
  if (table.sort !== name) Object.assign(table, { sort: name, direction: first });
  else if (table.direction === first) table.direction = -first;
  else table.sort = null;
  for (const each of heading.parentNode.children) each.removeAttribute("aria-sort");
  if (table.sort) heading.setAttribute("aria-sort", table.direction > 0 ? "ascending" : "descending");
  showTable();
}

/** As `sqlmine rules --format csv` writes it: text that a spreadsheet would run gets an apostrophe before it. */
function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  return `"${value.replace(/^(\s*[=+\-@]|[\t\r])/, "'$1").replaceAll('"', '""')}"`;
}

/** A side is a JSON array, so that no spreadsheet takes the item 007 for a number, or 1-2 for a date. */
function saveCsv() {
  const side = (items) => JSON.stringify(items.map((item) => names[item]));
  const measures = Object.keys(COLUMNS);
  const header = [...(data.by ? ["segment"] : []), "antecedent", "consequent", "rule", ...measures, "is_redundant"];
  const lines = sortedRules().map((rule) => [
    ...(data.by ? [view.segment.name] : []), side(rule.antecedent), side(rule.consequent),
    `${sideText(rule.antecedent)} => ${sideText(rule.consequent)}`,
    ...measures.map((name) => rule[name]), Boolean(rule.isRedundant),
  ].map(csvCell));
  const text = [header, ...lines].map((cells) => `${cells.join(",")}\r\n`).join("");
  const address = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" })); // the mark tells Excel of UTF-8
  element("a", { href: address, download: `${data.job}-rules.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

function setUpTable() {
  for (const heading of document.querySelectorAll("[data-sort]")) heading.addEventListener("click", () => sortBy(heading));
  byId("save").addEventListener("click", saveCsv);
  byId("more").addEventListener("click", () => {
    const firstNew = table.rows;
    table.rows += Math.max(MORE_ROWS, table.rows);
    showTable();
    byId("rules").tBodies[0].rows[firstNew].querySelector(".item").focus({ preventScroll: true });
  });
}
