// The filters. An element that they apply to has a mark for each target, in `data-marks`; one that
// belongs to some targets has their numbers, in `data-targets`.

/** @type {Record<string, string>} What the text filter finds each mark by. Digits are answers. */
const WORDS = {
  p: "pass", v: "pass warning", w: "warning", s: "skipped", i: "inconclusive", e: "error",
  f: "failure fails", c: "crash crashes", t: "timeout hangs",
  F: "failure fails new", C: "crash crashes new", T: "timeout hangs new", P: "pass new",
};

/** @type {Record<string, RegExp>} The marks that each checkbox asks for. */
const CHECKBOXES = { new: /[FCTP]/, failures: /[fctFCTP]/, warnings: /[wv]/ };
const FILTER_NAMES = [...Object.keys(CHECKBOXES), "disagree", "q", "driver"];

/** Unfolding more cells than this makes typing stutter. */
const MOST_CELLS_UNFOLDED = 3000;

/** @type {number[]} The targets of the drivers that are picked. */
let picked = [];

/** @type {WeakMap<HTMLElement, string>} */
const captions = new WeakMap();

/** @param {HTMLElement} item The text that shows while it is folded. */
function captionOf(item) {
  if (!captions.has(item)) captions.set(item, item.firstElementChild?.textContent?.toLowerCase() ?? "");
  return captions.get(item) ?? "";
}

/** @param {string} marks Whether two picked targets of one profile were judged, and differ. */
function differ(marks) {
  const seen = new Map();
  return picked.some((index) => {
    const behaviour = marks[index].toLowerCase().replace("v", "p");
    if (".sie".includes(behaviour)) return false;
    const before = seen.get(targets[index].profile) ?? behaviour;
    seen.set(targets[index].profile, behaviour);
    return before !== behaviour;
  });
}

/**
 * A word may be in the caption, start a verdict, be a rule of the case, or be in the name of a
 * driver that did not simply pass.
 * @param {string} word
 * @returns {(item: HTMLElement, marks: string) => boolean}
 */
function testFor(word) {
  const verdicts = Object.keys(WORDS).filter((mark) => ` ${WORDS[mark]}`.includes(` ${word}`));
  if ("note".startsWith(word)) verdicts.push(..."0123456789");
  const named = picked.filter((index) => targets[index].device.toLowerCase().includes(word));
  return (item, marks) =>
    captionOf(item).includes(word) ||
    picked.some((index) => verdicts.includes(marks[index])) ||
    named.some((index) => !".ps".includes(marks[index])) ||
    ` ${item.dataset.rules} `.includes(` ${word} `);
}

/** @param {string[]} names Hides what belongs only to other drivers. With none, shows all. */
function pickDrivers(names) {
  const devices = [...new Set(targets.map((it) => it.device))];
  const wanted = devices.some((it) => names.includes(it)) ? names : devices;
  const before = picked.join();
  picked = [...targets.keys()].filter((index) => wanted.includes(targets[index].device));
  if (picked.join() === before) return;

  for (const part of all("[data-targets]")) {
    part.hidden = !part.dataset.targets?.split(" ").some((it) => picked.includes(Number(it)));
  }
  /** @type {(cells: string, columns: string[]) => string[]} */
  const unwanted = (cells, columns) =>
    columns.flatMap((device, index) => (wanted.includes(device) ? [] : [`${cells}:nth-child(${index + 2})`]));
  const selectors = [
    ...unwanted(".cases td", targets.map((it) => it.device)),
    ...unwanted(".by-device tr > ", devices),
  ];
  const style = all("#columns")[0] ?? document.head.appendChild(Object.assign(element("style", ""), { id: "columns" }));
  style.textContent = selectors.length > 0 ? `${selectors.join()} { display: none; }` : "";
  for (const exhibit of all("details.exhibit[open]")) aimCommands(exhibit);
}

/** @param {HTMLElement} item Whether it is a finding that none of the picked drivers has. */
function isOthers(item) {
  const marks = item.dataset.marks ?? "";
  return item.matches(".entry:not(.sample)") && picked.every((index) => ".p".includes(marks[index]));
}

/** @param {boolean} isFiltered */
function summarise(isFiltered) {
  const counts = [];
  for (const section of all("section")) {
    if (!section.querySelector("[data-marks]")) continue;
    const shown = all("[data-marks]:not([hidden])", section).length;
    section.classList.toggle("unmatched", shown === 0);
    if (shown > 0) counts.push(`${all(`nav [href="#${section.id}"]`)[0].textContent} ${shown}`);
  }
  all("#filters output")[0].textContent = !isFiltered ? "" : counts.join(", ") || "Nothing matches";
  all("#filters [type=reset]")[0].hidden = !isFiltered;
}

/** @param {URLSearchParams} state */
function applyFilters(state) {
  pickDrivers(state.getAll("driver"));
  const kinds = Object.keys(CHECKBOXES).filter((name) => state.has(name)).map((name) => CHECKBOXES[name]);
  const tests = (state.get("q") ?? "").toLowerCase().split(/\s+/).filter(Boolean).map(testFor);
  if (kinds.length > 0) tests.unshift((_, marks) => picked.some((index) => kinds.some((it) => it.test(marks[index]))));
  if (state.has("disagree")) tests.unshift((_, marks) => differ(marks));
  for (const item of all("[data-marks]")) {
    const hidden = isOthers(item) || !tests.every((test) => test(item, item.dataset.marks ?? ""));
    if (item.hidden !== hidden) item.hidden = hidden;
  }
  const cells = all("#grid [data-marks]:not([hidden])").length * picked.length;
  foldFamilies(tests.length > 0 && cells <= MOST_CELLS_UNFOLDED);
  summarise(tests.length > 0 || picked.length < targets.length);
}

/** @param {URLSearchParams} state */
function fillForm(state) {
  for (const input of /** @type {HTMLInputElement[]} */ (all("input[name]"))) {
    if (input.type !== "checkbox") input.value = state.get(input.name) ?? "";
    else input.checked = input.name === "driver" ? state.getAll("driver").includes(input.value) : state.has(input.name);
  }
}

/** @returns {[string, string][]} */
function readForm() {
  return /** @type {HTMLInputElement[]} */ (all("input[name]"))
    .filter((input) => (input.type === "checkbox" ? input.checked : input.value))
    .map((input) => [input.name, input.value]);
}
