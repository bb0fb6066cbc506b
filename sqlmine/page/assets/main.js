// Ties the parts together: a change of segment or filter shows everything that follows from it.
function showFiltered() {
  table.rows = moves.rows = FIRST_ROWS;
  applyFilters();
  showChips(byId("chosen"), view.items, (item) => {
    chooseItems(view.items.filter((each) => each !== item));
    byId("status").focus({ preventScroll: true });
  });
  showTable();
  showChanges();
  drawCharts();
}

function chooseItems(items) {
  view.items = items;
  showFiltered();
}

/** From a click. The side is let go, or the very rule that was clicked might vanish. */
function filterTo(items) {
  byId("side").value = "items";
  chooseItems(items);
}

function showSegment() {
  view.segment = segments[byId("segment").value];
  const hasRules = view.segment.rules.length > 0;
  for (const id of ["sections", "explore-title", "filters", "status", "table-card", "network-figure", "scatter-figure", "basket"]) {
    byId(id).hidden = !hasRules;
  }
  byId("explore").hidden = !hasRules && !view.segment.pairs.size;
  byId("charts").classList.toggle("alone", !hasRules);
  showSummary();
  showBasket();
  showFiltered();
}

function clearFilters() {
  byId("filters").reset();
  chooseItems([]);
  byId("status").focus({ preventScroll: true });
}

function followItemLink(event) {
  const link = event.target.closest?.("[data-item]");
  if (!link || (event.type === "keydown" && event.key !== "Enter" && event.key !== " ") || !view.segment.rules.length) return;
  event.preventDefault();
  const isInTable = Boolean(link.closest("#rules"));
  filterTo([Number(link.dataset.item)]);
  if (!isInTable || byId("rules").getBoundingClientRect().top < 0) byId("explore").scrollIntoView();
  byId("status").focus({ preventScroll: true }); // the link may be gone
}

offerSegments();
offerSizes();
setUpTips();
setUpTable();
setUpChanges();
setUpBasket();
setUpCharts();
setUpHeatmap();
makePicker(
  byId("item"),
  () => [...view.segment.counts.keys()].filter((item) => !view.items.includes(item)),
  (item) => chooseItems([...view.items, item]),
);
byId("filters").addEventListener("input", ({ target }) => target.id !== "item" && showFiltered());
byId("redundant").addEventListener("change", showFiltered);
byId("segment").addEventListener("change", showSegment);
byId("clear").addEventListener("click", clearFilters);
for (const type of ["click", "keydown"]) document.addEventListener(type, followItemLink);
showSegment();
