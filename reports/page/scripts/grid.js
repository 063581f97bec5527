// Folding the matrix, and moving in it. It takes one Tab; the arrow keys move between its cells.

/**
 * @param {HTMLElement} family
 * @param {boolean} open
 */
function unfold(family, open) {
  family.classList.toggle("open", open);
  all(".family th", family)[0].setAttribute("aria-expanded", String(open));
}

/** @param {HTMLElement | undefined} cell */
function giveTab(cell) {
  for (const other of all('#grid [tabindex="0"]')) other.removeAttribute("tabindex");
  cell?.setAttribute("tabindex", "0");
}

/** @param {boolean} open Also hides the families and chapters of which the filters left nothing. */
function foldFamilies(open) {
  let chapterShows = false;
  for (const body of all("#grid tbody").reverse()) {
    if (body.matches(".chapter")) {
      body.hidden = !chapterShows;
      chapterShows = false;
    } else {
      body.hidden = !body.querySelector("[data-marks]:not([hidden])");
      chapterShows ||= !body.hidden;
      unfold(body, open);
    }
  }
  giveTab(all("#grid .cases:not([hidden]) .family th")[0]);
}

/** @param {HTMLElement} cell */
function focusCell(cell) {
  giveTab(cell);
  cell.focus({ preventScroll: true });
  // Unlike focus, this keeps the cell clear of the pinned column and head.
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/**
 * @param {HTMLTableCellElement} cell
 * @param {string} key
 */
function neighbourOf(cell, key) {
  const row = /** @type {HTMLTableRowElement} */ (cell.parentElement);
  if (key === "ArrowLeft" || key === "ArrowRight") {
    const columns = [0, ...picked.map((index) => index + 1)];
    return row.cells[columns[columns.indexOf(cell.cellIndex) + (key === "ArrowLeft" ? -1 : 1)] ?? cell.cellIndex];
  }
  const rows = all("#grid .cases:not([hidden]) .family, #grid .open:not([hidden]) [data-marks]:not([hidden])");
  const next = /** @type {HTMLTableRowElement} */ (rows[rows.indexOf(row) + (key === "ArrowUp" ? -1 : 1)] ?? row);
  return next.cells[cell.cellIndex];
}

/**
 * @param {HTMLElement} grid
 * @param {(cell: HTMLTableCellElement) => void} open
 */
function setUpGrid(grid, open) {
  for (const link of all("a", grid)) link.tabIndex = -1;

  /** @param {HTMLTableCellElement} cell */
  function activate(cell) {
    focusCell(cell);
    const family = /** @type {HTMLElement} */ (cell.closest("tbody"));
    if (cell.closest(".family")) unfold(family, !family.classList.contains("open"));
    else if (cell.cellIndex > 0) open(cell);
  }

  /** @type {(event: Event) => HTMLTableCellElement | null} */
  const cellOf = (event) => /** @type {Element} */ (event.target).closest(".cases th, .cases td");

  grid.addEventListener("click", (event) => {
    const cell = cellOf(event);
    if (!cell) return;
    event.preventDefault();
    activate(cell);
  });
  grid.addEventListener("keydown", (event) => {
    const cell = cellOf(event);
    const opens = event.key === "Enter" || event.key === " ";
    if (!cell || event.altKey || event.ctrlKey || event.metaKey || !(opens || event.key.startsWith("Arrow"))) return;
    event.preventDefault();
    if (opens) activate(cell);
    else focusCell(neighbourOf(cell, event.key));
  });
}
