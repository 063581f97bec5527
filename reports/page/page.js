// Folding, filtering and the keyboard. The page is complete without this, and this never turns
// text into markup: it only shows, hides and copies what is already there.
"use strict";

// Set before the body is parsed, so that folded rows are never laid out.
document.documentElement.classList.add("js");

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement[]}
 */
function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ (Array.from(within.querySelectorAll(selector)));
}

/**
 * @param {string} tag
 * @param {string} text
 * @param {string} className
 * @returns {HTMLElement}
 */
function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** @param {Record<string, string>} changes Empty values leave the address. */
function remember(changes) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  history.replaceState(null, "", address);
}

/**
 * @param {HTMLElement} family
 * @param {boolean} open
 */
function unfold(family, open) {
  family.classList.toggle("open", open);
  all(".family th", family)[0].setAttribute("aria-expanded", String(open));
}

/** @param {URLSearchParams} state */
function setUpFilters(state) {
  const [form] = all("#filters");
  const [failures, disagree, search] = /** @type {HTMLInputElement[]} */ (all("input", form));
  const items = all("[data-flags]");
  /** @type {string[]} */
  const texts = [];

  /** @param {number} index */
  function textOf(index) {
    const item = items[index];
    const [head] = all("th[title]", item);
    texts[index] ??= `${item.textContent} ${item.dataset.rules ?? ""} ${head?.title ?? ""}`.toLowerCase();
    return texts[index];
  }

  function apply() {
    const wanted = [failures, disagree].filter((box) => box.checked).map((box) => box.name);
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    items.forEach((item, index) => {
      const flagged = wanted.every((flag) => item.dataset.flags?.includes(flag));
      item.hidden = !(flagged && words.every((word) => textOf(index).includes(word)));
    });
    const filtering = wanted.length + words.length > 0;
    for (const family of all("#grid tbody")) {
      family.hidden = !family.querySelector("[data-flags]:not([hidden])");
      unfold(family, filtering);
    }
    for (const section of all("#questions, #logs")) {
      section.hidden = !section.querySelector("[data-flags]:not([hidden])");
    }
    const counted = all("#grid [data-flags], #shaders [data-flags]");
    const shown = counted.filter((item) => !item.hidden).length;
    all("output", form)[0].textContent = filtering ? `${shown} of ${counted.length}` : "";
  }

  failures.checked = state.has("failures");
  disagree.checked = state.has("disagree");
  search.value = state.get("q") ?? "";
  apply();
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    apply();
    remember({ failures: failures.checked ? "1" : "", disagree: disagree.checked ? "1" : "", q: search.value });
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === search) return;
    event.preventDefault();
    search.focus();
  });
}

/** @param {HTMLTableCellElement} cell */
function showDetail(cell) {
  const row = /** @type {HTMLTableRowElement} */ (cell.parentElement);
  const id = row.cells[0].textContent ?? "";
  const column = all("#grid th[data-id]")[cell.cellIndex - 1];
  const evidence = document.getElementById(all("a", cell)[0]?.getAttribute("href")?.slice(1) ?? "");
  const involved = evidence ? all("[data-rule]", evidence).map((it) => it.dataset.rule) : [];
  const rules = new Set(involved.length > 0 ? involved : row.dataset.rules?.split(" "));

  const status = element("p", ` on ${column.dataset.id} (${column.title})`);
  status.prepend(element("span", cell.title || "pass", `badge ${cell.className || "pass"}`));
  const parts = [Object.assign(element("h3", id), { id: "detail-title" }), element("p", row.cells[0].title, "hint"), status];
  for (const source of [...Array.from(rules, (rule) => document.getElementById(`rule-${rule}`)), evidence]) {
    if (!source) continue;
    const copy = /** @type {HTMLElement} */ (source.cloneNode(true));
    copy.removeAttribute("id");
    parts.push(copy);
  }
  const word = /^[\w.]+$/.test(id) ? id : `'${id.replaceAll("'", "'\\''")}'`;
  const { variables, options } = column.dataset;
  parts.push(
    element("h4", "Rerun"),
    element("pre", `${variables}infolog run ${options} --case ${word} --out infolog-rerun`, "command"),
    element("h4", "As a C program"),
    element("pre", `${variables}infolog repro ${options} ${word} >repro.c`, "command"),
  );
  all("#detail")[0].replaceChildren(...parts);
  /** @type {HTMLDialogElement} */ (all("dialog")[0]).showModal();
  remember({ case: id, target: column.dataset.id ?? "" });
}

/**
 * @param {HTMLElement} grid
 * @param {URLSearchParams} state
 */
function setUpGrid(grid, state) {
  // One cell at a time takes the Tab key; the arrow keys move between them.
  let current = all("tbody:not([hidden]) th", grid)[0];
  current?.setAttribute("tabindex", "0");
  for (const link of all("tbody a", grid)) link.tabIndex = -1;

  /** @param {HTMLElement} cell */
  function focus(cell) {
    current?.removeAttribute("tabindex");
    current = cell;
    cell.tabIndex = 0;
    cell.focus();
  }

  /** @param {HTMLTableCellElement} cell */
  function activate(cell) {
    focus(cell);
    const family = /** @type {HTMLElement} */ (cell.closest("tbody"));
    if (cell.closest(".family")) unfold(family, !family.classList.contains("open"));
    else if (cell.cellIndex > 0) showDetail(cell);
  }

  /**
   * @param {Event} event
   * @returns {HTMLTableCellElement | null}
   */
  const cellOf = (event) => /** @type {Element} */ (event.target).closest("tbody th, tbody td");

  grid.addEventListener("click", (event) => {
    const cell = cellOf(event);
    if (!cell) return;
    event.preventDefault();
    activate(cell);
  });
  grid.addEventListener("keydown", (event) => {
    const cell = cellOf(event);
    /** @type {Record<string, number[]>} */
    const steps = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
    const opens = event.key === "Enter" || event.key === " ";
    if (!cell || !(opens || event.key in steps)) return;
    event.preventDefault();
    if (opens) return activate(cell);
    const rows = all("tbody:not([hidden]) .family, tbody.open [data-flags]:not([hidden])", grid);
    const [down, right] = steps[event.key];
    const row = rows[rows.findIndex((it) => it.contains(cell)) + down];
    const next = row?.children[cell.cellIndex + right];
    if (next instanceof HTMLElement) focus(next);
  });
  // A filter may hide the cell that had the Tab key.
  all("#filters")[0].addEventListener("input", () => {
    current?.removeAttribute("tabindex");
    current = all("tbody:not([hidden]) th", grid)[0];
    current?.setAttribute("tabindex", "0");
  });
  all("dialog")[0].addEventListener("close", () => remember({ case: "", target: "" }));

  const head = all("th[scope=row]", grid).find((it) => it.textContent === state.get("case"));
  const column = all("th[data-id]", grid).findIndex((it) => it.dataset.id === state.get("target"));
  if (head && column >= 0) {
    unfold(/** @type {HTMLElement} */ (head.closest("tbody")), true);
    activate(/** @type {HTMLTableRowElement} */ (head.parentElement).cells[column + 1]);
  }
}

document.addEventListener("DOMContentLoaded", () => {
  const state = new URLSearchParams(location.search);
  setUpFilters(state);
  for (const grid of all("#grid")) setUpGrid(grid, state);
});
