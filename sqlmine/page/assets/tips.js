// Each measure explains itself, on hover and on focus, in the words of the glossary at the foot of the page.
function setUpTips() {
  const tip = byId("tip");
  let owner = null;

  function show(target) {
    owner = target;
    tip.hidden = !owner;
    if (!owner) return;
    tip.textContent = byId(owner.dataset.tip).textContent;
    const box = owner.getBoundingClientRect();
    const rightmost = document.documentElement.clientWidth - tip.offsetWidth - 8;
    const above = box.top - tip.offsetHeight - 6;
    tip.style.left = `${Math.max(8, Math.min(box.left + (box.width - tip.offsetWidth) / 2, rightmost))}px`;
    tip.style.top = `${above > 0 ? above : box.bottom + 6}px`;
  }

  for (const target of document.querySelectorAll("[data-tip]")) {
    for (const type of ["mouseenter", "focusin"]) target.addEventListener(type, () => show(target));
    for (const type of ["mouseleave", "focusout", "input"]) target.addEventListener(type, () => owner === target && show(null));
  }
  addEventListener("scroll", () => show(owner), { passive: true });
  addEventListener("keydown", (event) => event.key === "Escape" && show(null));
}
