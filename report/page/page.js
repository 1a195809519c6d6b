"use strict";
const byId = (id) => document.getElementById(id);

// A click on a heading sorts its table. Cells with no figure stay last.
function sortBy(heading) {
  const numeric = heading.classList.contains("n");
  const descending = heading.ariaSort ? heading.ariaSort === "ascending" : numeric;
  for (const other of heading.parentNode.cells) other.ariaSort = null;
  heading.ariaSort = descending ? "descending" : "ascending";

  const sign = descending ? -1 : 1;
  const compare = (a, b) => {
    if (!numeric) return sign * a.textContent.localeCompare(b.textContent, "en", { numeric: true });
    const [x, y] = [a, b].map((cell) => parseFloat(cell.style.getPropertyValue("--v")));
    return isNaN(x) - isNaN(y) || sign * (x - y) || 0;
  };
  const body = heading.closest("table").tBodies[0];
  const column = heading.cellIndex;
  body.append(...[...body.rows].sort((a, b) => compare(a.cells[column], b.cells[column])));
}

// The picked window's curve trades its pen and label with the one that stood out.
function pickWindow(size) {
  for (const curve of document.querySelectorAll("#view .curve.w" + size)) {
    const panel = curve.parentNode;
    const former = panel.lastElementChild;
    for (const name of ["stroke", "stroke-width"]) {
      const strong = former.firstElementChild.getAttribute(name);
      former.firstElementChild.setAttribute(name, curve.firstElementChild.getAttribute(name));
      curve.firstElementChild.setAttribute(name, strong);
    }
    curve.append(former.lastElementChild);
    curve.lastElementChild.textContent = "w = " + size;
    panel.append(curve);
  }
}

// A wide diagram toggles between fitting the page and its own size, about the place clicked.
function zoom(diagram, x) {
  const { left, width } = diagram.getBoundingClientRect();
  diagram.classList.toggle("zoomed");
  diagram.parentNode.scrollLeft = (x - left) * (diagram.getBoundingClientRect().width / width - 1);
}

// Dates are known for evenly spaced cases, and interpolated between them.
function dateAt(position, cases, dates) {
  const at = Math.min(position / Math.max(cases - 1, 1), 1) * (dates.length - 1);
  const [before, after] = [dates[Math.floor(at)], dates[Math.ceil(at)]];
  const text = new Date(1000 * (before + (after - before) * (at % 1))).toISOString().slice(0, 16).replace("T", " ");
  return (dates.length < cases ? "about " : "") + text + " UTC";
}

function moveCursor(event) {
  const figure = document.querySelector("#view .spectrum");
  const cursor = figure.querySelector(".cursor");
  const outer = figure.getBoundingClientRect();
  const frame = figure.querySelector(".frame").getBoundingClientRect();
  const share = (event.clientX - frame.left) / frame.width;
  cursor.hidden = share < 0 || share > 1 || event.clientY < outer.top || event.clientY > frame.bottom;
  if (cursor.hidden) return;

  const cases = Number(figure.dataset.cases);
  const position = Math.round(share * cases);
  const dates = (figure.dataset.dates.match(/-?\d+/g) ?? []).map(Number);
  cursor.style.left = event.clientX - outer.left + "px";
  cursor.style.height = frame.bottom - outer.top + "px";
  cursor.firstChild.textContent = "position " + position + (dates.length ? " · " + dateAt(position, cases, dates) : "");
}

// The archive holds each view as markup that was escaped when the page was written.
async function offerLogs(archive) {
  const bytes = Uint8Array.from(atob(archive.dataset.gzip), (c) => c.charCodeAt(0));
  const logs = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  const [logPicker, detectorPicker] = [byId("pick-log"), byId("pick-detector")];
  const offer = (picker, parts) => {
    const picked = picker.value;
    picker.replaceChildren(...parts.map((part) => new Option(part.name, part.name, false, part.name === picked)));
  };
  const show = () => {
    const log = logs[logPicker.selectedIndex];
    offer(detectorPicker, log.views);
    byId("view").innerHTML = log.views[detectorPicker.selectedIndex].html;
    byId("truth").innerHTML = log.html;
  };
  offer(logPicker, logs);
  offer(detectorPicker, logs[0].views);
  byId("pickers").addEventListener("change", show);
  byId("pickers").hidden = false;
}

document.addEventListener("click", (event) => {
  const heading = event.target.closest("th");
  if (heading) sortBy(heading);
  const diagram = event.target.closest(".process svg");
  if (diagram) zoom(diagram, event.clientX);
});
if (byId("view")) {
  byId("view").addEventListener("change", (event) => pickWindow(event.target.value));
  document.addEventListener("pointermove", moveCursor);
}
if (byId("archive")) offerLogs(byId("archive"));
