"use strict";
// What both pages share: the cursor, and picks that outlast a reload.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// Picks are kept in the address, so a link has them too. A page in a frame has none to keep them in.
const recall = (name) => new URLSearchParams(location.search).get(name);
function remember(name, value) {
  const address = new URL(location);
  address.searchParams.set(name, value);
  if (address.protocol !== "about:") history.replaceState(null, "", address);
}

// In such a frame, as in a notebook, a link within the page would load the page around it.
addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || location.protocol !== "about:") return;
  event.preventDefault();
  location.hash = link.hash;
});

// Each picker under an element takes the value that it had before the reload, and says so.
function restore(within) {
  for (const picker of all("select", within)) {
    const value = recall(nameOf(picker));
    if (value !== picker.value && [...picker.options].some((option) => option.value === value)) {
      picker.value = value;
      picker.dispatchEvent(new Event("change", { bubbles: true }));
    }
  }
}
const nameOf = (picker) => picker.name || "window" + all(".pick-window").indexOf(picker);
addEventListener("change", (event) => remember(nameOf(event.target), event.target.value));

// along returns what an evenly spaced list has at a share of its length, or NaN if it is empty.
function along(list, share) {
  const values = (list.match(/-?\d+/g) ?? []).map(Number);
  const at = share * (values.length - 1);
  return values[Math.floor(at)] * (1 - (at % 1)) + values[Math.ceil(at)] * (at % 1);
}

function putCursor(figure, share) {
  const [cursor, scroller] = [figure.querySelector(".cursor"), figure.querySelector(".scroll")];
  const outer = figure.getBoundingClientRect();
  const frame = () => figure.querySelector(".frame").getBoundingClientRect();
  const x = () => frame().left + share * frame().width - outer.left;
  if (x() < 0 || x() > outer.width) scroller?.scrollBy(x() - outer.width / 2, 0);

  const seconds = Math.round(along(figure.dataset.dates, share));
  const date = isNaN(seconds) ? "" : ` · about ${new Date(1000 * seconds).toISOString().slice(0, 16).replace("T", " ")} UTC`;
  cursor.hidden = false;
  cursor.dataset.share = share;
  cursor.style.left = x() + "px";
  cursor.style.height = frame().bottom - outer.top + "px";
  cursor.firstChild.style.translate = (-100 * x()) / outer.width + "%";
  cursor.firstChild.textContent = "position " + Math.round(along(figure.dataset.positions, share)) + date;
}

function hideCursors() {
  for (const cursor of all(".cursor:not([hidden])")) cursor.hidden = true;
}

addEventListener("pointermove", (event) => {
  hideCursors();
  const figure = event.target.closest?.(".spectrum");
  if (!figure) return;
  const frame = figure.querySelector(".frame").getBoundingClientRect();
  const share = (event.clientX - frame.left) / frame.width;
  if (share >= 0 && share <= 1 && event.clientY <= frame.bottom) putCursor(figure, share);
});

// The arrow keys move the cursor of the figure in focus, and with Shift move it further.
const shareOf = (figure) => Number(figure.querySelector(".cursor").dataset.share ?? 0.5);
addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -0.005, ArrowRight: 0.005, Home: -1, End: 1 }[event.key] * (event.shiftKey ? 10 : 1);
  if (!step || event.altKey || event.metaKey || !event.target.matches(".spectrum")) return;
  event.preventDefault();
  putCursor(event.target, Math.min(Math.max(shareOf(event.target) + step, 0), 1));
});
addEventListener("focusin", ({ target }) => target.matches?.(".spectrum:focus-visible") && putCursor(target, shareOf(target)));
addEventListener("focusout", hideCursors);
