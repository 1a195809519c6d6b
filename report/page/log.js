// The page of one log. The address picks the change, with no script.
addEventListener("change", ({ target }) => {
  const parts = all(".curve, .map", target.closest(".view, .maps"));
  parts.forEach((part, i) => part.classList.toggle("picked", i === target.selectedIndex));
});
restore(document);
