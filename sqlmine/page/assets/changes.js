// What moved since the run before. The section is there only if that run is kept.
const moves = { kind: null, rows: FIRST_ROWS };

function moveCell(before, now, show) {
  if (before === null || now === null) return element("td", {}, now === null ? `was ${show(before)}` : show(now));
  return element("td", {}, element("span", { class: "quiet" }, `${show(before)} → `), show(now));
}

function showChanges() {
  if (!byId("changes")) return;
  const { changes, changeCounts: counts } = view.segment;
  const kinds = Object.keys(counts).filter((kind) => counts[kind]);
  byId("changes-card").hidden = !kinds.length;
  byId("change-counts").textContent = kinds.length ? "A rule is gone once it falls below a threshold, however narrowly." : "No rule has changed.";
  if (!kinds.length) return;

  const kind = counts[moves.kind] ? moves.kind : kinds[0];
  for (const button of byId("kinds").children) {
    button.textContent = `${whole(counts[button.value])} ${button.value}`;
    button.disabled = !counts[button.value];
    button.setAttribute("aria-pressed", button.value === kind);
  }
  const held = changes.filter((change) => change.kind === kind);
  const passing = held.filter(itemFilter());
  const rows = passing.slice(0, moves.rows);
  byId("moves").tBodies[0].replaceChildren(...rows.map((change) => element(
    "tr", {}, sideCell(change.antecedent), sideCell(change.consequent),
    moveCell(change.previousConfidence, change.confidence, percent), moveCell(change.previousLift, change.lift, decimal),
  )));
  byId("more-changes").hidden = rows.length === passing.length;
  byId("changes-note").textContent = [
    held.length < counts[kind] ? `The page holds the ${whole(held.length)} largest moves; “sqlmine changes” lists all.` : "The largest moves come first.",
    passing.length < held.length && `The filters on items leave ${whole(passing.length)}.`,
  ].filter(Boolean).join(" ");
}

function setUpChanges() {
  if (!byId("changes")) return;
  for (const button of byId("kinds").children) {
    button.addEventListener("click", () => {
      Object.assign(moves, { kind: button.value, rows: FIRST_ROWS });
      showChanges();
    });
  }
  byId("more-changes").addEventListener("click", () => {
    moves.rows += MORE_ROWS;
    showChanges();
  });
}
