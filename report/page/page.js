// The page of a run.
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
function pickWindow(view, size) {
  for (const curve of all(".curve.w" + size, view)) {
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

// A wide diagram toggles between fitting the page and its own size, about a place on it.
function zoom(scroller, x) {
  const diagram = scroller.firstElementChild;
  const { left, width } = diagram.getBoundingClientRect();
  scroller.ariaPressed = scroller.ariaPressed !== "true";
  scroller.scrollLeft += (x - left) * (diagram.getBoundingClientRect().width / width - 1);
}

// The archive holds each view as markup that was escaped when the page was written.
async function offerLogs(archive) {
  const bytes = Uint8Array.from(atob(archive.dataset.gzip), (c) => c.charCodeAt(0));
  const logs = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  const offer = (picker, parts) => {
    const picked = picker.value || recall(picker.name);
    picker.replaceChildren(...parts.map((part) => new Option(part.name, part.name, false, part.name === picked)));
    return parts[picker.selectedIndex];
  };
  const show = () => {
    const log = logs[byId("pick-log").selectedIndex];
    byId("view").innerHTML = offer(byId("pick-detector"), log.views).html;
    byId("truth").innerHTML = log.html;
    restore(byId("view"));
  };
  offer(byId("pick-log"), logs);
  show();
  byId("pickers").addEventListener("change", show);
  byId("pickers").hidden = false;
}

// Paper cannot scroll or unfold: each table is shown, and scaled to the width of A4 if it cannot wrap to that.
function fitTables() {
  const printable = 680;
  for (const details of all("details")) details.open = true;
  for (const table of all("table")) {
    table.style.width = "min-content";
    table.style.setProperty("--fit", Math.min(printable / table.offsetWidth, 1));
    table.style.width = "";
  }
}

addEventListener("click", (event) => {
  const heading = event.target.closest("th");
  if (heading) sortBy(heading);
  const diagram = event.target.closest(".process .scroll");
  if (diagram) zoom(diagram, event.clientX);
});
addEventListener("keydown", (event) => {
  if (!["Enter", " "].includes(event.key) || !event.target.matches(".process .scroll")) return;
  event.preventDefault();
  zoom(event.target, event.target.getBoundingClientRect().left);
});
addEventListener("change", ({ target }) => target.matches(".pick-window") && pickWindow(target.closest(".view"), target.value));
addEventListener("beforeprint", fitTables);
restore(document);
if (byId("archive")) offerLogs(byId("archive"));
