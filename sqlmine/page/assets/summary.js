// The top of the page: the segment, and its best rules in words.
const segmentName = (segment) => segment.name ?? "(no value)";

function offerSegments() {
  byId("segment-field").hidden = !data.by && segments.length === 1;
  byId("segment").append(...segments.map(
    (segment, place) => new Option(`${segmentName(segment)} (${some(segment.storedCount, "rule")})`, place),
  ));
}

function showSummary() {
  const { rules, basketCount, minCount, storedCount } = view.segment;
  byId("scope").textContent = [
    data.by && `${some(basketCount, "basket")}.`,
    storedCount > 0 && `Each rule is found in at least ${some(minCount, "basket")}.`,
    data.by && storedCount > rules.length && `The page has ${whole(rules.length)} of this segment’s ${whole(storedCount)}.`,
    data.segmentsLeftOut > 0 && `The page leaves out ${some(data.segmentsLeftOut, "segment")}; --segment reports on any one.`,
  ].filter(Boolean).join(" ");

  const headlines = rules.filter((rule) => rule.isHeadline);
  const list = byId("headlines");
  list.replaceChildren(...headlines.map((rule) => element("li", {}, ...sentence(rule, itemLink))));
  list.style.setProperty("--rows", headlines.length > 3 ? Math.ceil(headlines.length / 2) : headlines.length);
  list.hidden = !headlines.length;
  byId("no-headlines").hidden = headlines.length > 0;
  byId("no-headlines").textContent = whyNoHeadlines();
  byId("summary-title").textContent = rules.length ? "Most worth acting on" : "No rules";
}

function whyNoHeadlines() {
  const { rules, basketCount, storedCount } = view.segment;
  if (rules.length) return "No rule here stands out: none makes its right side likelier than usual.";
  if (storedCount) return "This segment’s rules did not fit in the page. Write it again with a higher --limit, or with --segment.";
  if (data.isMaximal) return "This run looked for maximal itemsets, and so stored no rules. Mine again without --maximal to get them.";
  if (!basketCount) return "There were no baskets, so there are no rules.";
  return "No rule was common and strong enough. Mining with a lower --min-support or --min-confidence may find some.";
}
