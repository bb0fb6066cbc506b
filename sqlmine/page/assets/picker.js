// A field in which to choose an item, by pointer or keyboard.
const MOST_CHOICES = 50;

/** `available` gives the items to choose from, in the order in which to offer them. */
function makePicker(input, available, choose) {
  const list = byId(input.getAttribute("aria-controls"));
  let [choices, active] = [[], -1];

  function activate(place) {
    active = place;
    choices.forEach((_, each) => list.children[each].setAttribute("aria-selected", each === place));
    if (place < 0) return input.removeAttribute("aria-activedescendant");
    input.setAttribute("aria-activedescendant", list.children[place].id);
    list.children[place].scrollIntoView({ block: "nearest" });
  }

  function open() {
    const typed = folded(input.value);
    const fit = (item) => (names[item] === input.value ? 0 : searchable[item] === typed ? 1 : searchable[item].startsWith(typed) ? 2 : 3);
    const found = available().filter((item) => searchable[item].includes(typed)).sort((one, other) => fit(one) - fit(other));
    choices = found.slice(0, MOST_CHOICES);
    list.replaceChildren(...choices.map((item, place) => {
      const option = element("li", { role: "option", id: `${list.id}-${place}` }, itemText(item));
      option.addEventListener("click", () => take(item));
      return option;
    }));
    const rest = found.length - choices.length;
    if (rest || !found.length) {
      list.append(element("li", { class: "quiet", role: "presentation" }, rest ? `Type to find ${whole(rest)} more` : "No item in this page matches"));
    }
    setOpen(true);
    activate(typed && choices.length ? 0 : -1);
  }

  function setOpen(isOpen) {
    list.hidden = !isOpen;
    input.setAttribute("aria-expanded", isOpen);
    if (!isOpen) activate(-1);
  }

  function take(item) {
    input.value = "";
    setOpen(false);
    choose(item);
  }

  input.addEventListener("input", open);
  input.addEventListener("click", open);
  input.addEventListener("blur", () => setOpen(false));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus in the field
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Escape") setOpen(false);
    if (event.key === "Enter" && active >= 0) take(choices[active]);
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    if (list.hidden) open();
    const next = event.key === "ArrowDown" ? active + 1 : Math.max(active, 0) - 1;
    if (choices.length) activate((next + choices.length) % choices.length);
  });
}
