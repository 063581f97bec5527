// The address holds the whole state of the page: every change goes there, and the view follows it.

/** @type {string | undefined} The filters that are in force. */
let applied;

/** @param {URLSearchParams} state */
function showFilters(state) {
  const wanted = JSON.stringify(FILTER_NAMES.map((name) => state.getAll(name)));
  if (wanted !== applied) applyFilters(state);
  applied = wanted;
  const absent = state.getAll("driver").filter((name) => !targets.some((it) => it.device === name));
  notify(absent.length > 0 ? `This page has no driver ${absent.join(", ")}.` : "");
}

function clearFilters() {
  history.replaceState(history.state, "", addressWith(FILTER_NAMES));
  const state = new URLSearchParams(location.search);
  fillForm(state);
  showFilters(state);
}

/** @param {URLSearchParams} state */
function showCell(state) {
  const dialog = /** @type {HTMLDialogElement} */ (all("dialog")[0]);
  const head = all("#grid th[scope=row]").find((it) => it.textContent === state.get("case"));
  const column = targets.findIndex((it) => it.target === state.get("target"));
  if (!head || column < 0) {
    dialog.close();
    if (!state.has("case")) return;
    return notify(`This page has no ${head ? `target ${state.get("target")}` : `case ${state.get("case")}`}.`);
  }
  const row = /** @type {HTMLTableRowElement} */ (head.parentElement);
  if (row.hidden || !picked.includes(column)) clearFilters();
  unfold(/** @type {HTMLElement} */ (row.closest("tbody")), true);
  // The dialog gives the focus back to this cell when it closes.
  if (!dialog.open) focusCell(row.cells[column + 1]);
  showDetail(row.cells[column + 1]);
}

/** Opens what the fragment points at, and drops the filters if they hide it. */
function showFragment() {
  if (!location.hash) return;
  const place = document.getElementById(new URLSearchParams(`id=${location.hash.slice(1)}`).get("id") ?? "");
  if (!place) return notify(`This page has nothing at ${location.hash}.`);
  if (place.closest("[hidden]")) clearFilters();
  for (let fold = place.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
  place.scrollIntoView();
}

function showAddress() {
  const state = new URLSearchParams(location.search);
  fillForm(state);
  showFilters(state);
  showCell(state);
}

/** @param {HTMLTableCellElement} cell It gets an entry in the history, so that Back closes it. */
function openCell(cell) {
  const id = cell.parentElement?.firstElementChild?.textContent ?? "";
  const address = addressWith(["case", "target"], [["case", id], ["target", targets[cell.cellIndex - 1].target]]);
  history.pushState("cell", "", address);
  showAddress();
}

function leaveCell() {
  const dialog = /** @type {HTMLDialogElement} */ (all("dialog")[0]);
  if (dialog.open || !new URLSearchParams(location.search).has("case")) return;
  if (history.state === "cell") history.back();
  else history.replaceState(null, "", addressWith(["case", "target"]));
}

/** @param {HTMLElement} entry Scrolls its source to the first error or, failing that, warning. */
function showFirstMark(entry) {
  const mark = all("mark.fail", entry)[0] ?? all("mark", entry)[0];
  const source = mark?.parentElement;
  if (source) source.scrollTop = mark.offsetTop - source.clientHeight / 3;
}

function listen() {
  const [form] = all("#filters");
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", clearFilters);
  document.addEventListener("input", () => {
    history.replaceState(history.state, "", addressWith(FILTER_NAMES, readForm()));
    showFilters(new URLSearchParams(location.search));
  });
  document.addEventListener("keydown", (event) => {
    const [search] = all("[name=q]");
    if (event.key !== "/" || event.target === search) return;
    event.preventDefault();
    search.focus();
  });
  document.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLElement && target.matches(".copy")) copyCommand(target);
  });
  document.addEventListener("toggle", ({ target }) => {
    if (!(target instanceof HTMLDetailsElement && target.open)) return;
    if (target.matches(".exhibit")) aimCommands(target);
    if (target.matches(".sample")) showFirstMark(target);
  }, true);
  all("dialog")[0].addEventListener("close", leaveCell);
  addEventListener("popstate", showAddress);
  addEventListener("hashchange", showFragment);
  for (const grid of all("#grid")) setUpGrid(grid, openCell);
}

document.addEventListener("DOMContentLoaded", () => {
  targets = all("[data-target]").map((row) => /** @type {Target} */ ({ ...row.dataset }));
  listen();
  showAddress();
  if (!all("dialog[open]")[0]) showFragment();
});
