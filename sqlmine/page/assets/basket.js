// The basket box. It chooses and orders offers as sql/offers/ does for `sqlmine recommend`.
const FIRST_OFFERS = 5;
const basket = { items: [], showsAll: false };

/** Each item that is not held, by its best rule whose antecedent is. */
function offersFor(items, rules) {
  const held = new Set(items.flatMap((item) => [item, ...(categories.get(item) ?? [])]));
  const offers = rules
    .filter((rule) => rule.antecedent.every((item) => held.has(item)))
    .flatMap((rule) => rule.consequent.map((item) => ({ item, rule })))
    .sort((one, other) =>
      other.rule.confidence - one.rule.confidence || other.rule.lift - one.rule.lift || one.item - other.item ||
      one.rule.items.length - other.rule.items.length || one.rule.id - other.rule.id);
  for (const [terms] of data.terms) if (terms.some((term) => held.has(term))) terms.forEach((term) => held.add(term));
  return offers.filter(({ item }) => !held.has(item) && held.add(item));
}

function setBasket(items) {
  Object.assign(basket, { items, showsAll: false });
  showBasket();
}

function showBasket() {
  const { rules, storedCount } = view.segment;
  const offers = offersFor(basket.items, rules);
  showChips(byId("held"), basket.items, (item) => {
    setBasket(basket.items.filter((each) => each !== item));
    byId("add").focus();
  });
  const shown = basket.showsAll ? offers : offers.slice(0, FIRST_OFFERS);
  byId("offers").replaceChildren(...shown.map(({ item, rule }) =>
    element("li", {}, element("strong", {}, itemText(item)), element("p", {}, ...sentence(rule, itemText)))));
  byId("more-offers").hidden = shown.length === offers.length;
  byId("basket").classList.toggle("unused", !basket.items.length);
  byId("basket-note").textContent = [
    !basket.items.length ? "Add items to see what to offer with them, and why. The filters do not apply here."
      : offers.length ? `${some(offers.length, "item")} to offer, the likeliest first.` : "No rule offers anything with these items.",
    rules.length < storedCount && "Only the rules in this page are used.",
    data.areMembersCut && "Some rare items are not listed: add their category.",
  ].filter(Boolean).join(" ");
}

function setUpBasket() {
  // The left sides of the best rules come first, since they are likeliest to bring an offer.
  const available = () => [
    ...new Set([...view.segment.rules.flatMap((rule) => rule.antecedent), ...view.segment.counts.keys(), ...categories.keys()]),
  ].filter((item) => !basket.items.includes(item));
  makePicker(byId("add"), available, (item) => setBasket([...basket.items, item]));
  byId("more-offers").addEventListener("click", () => {
    basket.showsAll = true;
    showBasket();
  });
}
