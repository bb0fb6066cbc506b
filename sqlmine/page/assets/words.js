// Numbers and rules as people read them. Names reach the page only as text nodes, never as markup.
const byId = (id) => document.getElementById(id);

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const whole = new Intl.NumberFormat("en").format;
const some = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
const decimal = (value) => (value >= 1000 ? whole(Math.round(value)) : value.toFixed(2));

/** 100% only when it is so. */
function percent(share, decimals = Math.abs(share) < 0.1 ? 2 : 1) {
  const value = share * 100;
  if (share === 1) return "100%";
  if (value && Math.abs(value) < 10 ** (1 - decimals)) return `${Number(value.toPrecision(2))}%`;
  return `${Math.min(value, 100 - 10 ** -decimals).toFixed(decimals)}%`;
}

function rate(lift) {
  if (Math.abs(lift - 1) < 0.005) return "about the usual rate";
  const times = lift >= 100 ? whole(Math.round(lift)) : lift >= 1.5 ? lift.toFixed(1) : lift >= 1 ? lift.toFixed(2) : lift.toPrecision(2);
  return `${times} times the usual rate`;
}

/** An item that filters the page when clicked. It is no <button>, since that cannot wrap inside a sentence. */
const itemLink = (item) => element("span", { class: "item", role: "button", tabindex: 0, "data-item": item }, names[item]);
const itemText = (item) => element("bdi", {}, names[item]);

function listed(items, show, between = ", ", last = " and ") {
  return items.flatMap((item, place) => [place === 0 ? "" : place === items.length - 1 ? last : between, show(item)]);
}

/** The pieces of: Of 214 baskets with flour, 133 also had sugar (62%): 4.9 times the usual rate. */
function sentence(rule, show) {
  const about = data.isFuzzy ? "about " : "";
  return [
    `Of ${about}${some(rule.antecedentCount, "basket")} with `, ...listed(rule.antecedent, show),
    `, ${about}${whole(rule.count)} also had `, ...listed(rule.consequent, show),
    ` (${percent(rule.confidence, 0)}): ${rate(rule.lift)}.`,
  ];
}

const sideCell = (items) => element("td", { class: "side" }, ...listed(items, itemLink, " + ", " + "));

/** Lists items, each as a button that removes it. */
function showChips(list, items, remove) {
  list.replaceChildren(...items.map((item) => {
    const button = element("button", { type: "button", "aria-label": `Remove ${names[item]}` }, itemText(item));
    button.addEventListener("click", () => remove(item));
    return element("li", {}, button);
  }));
}
