// The dialog of one cell, and the commands in it and in the findings.

/**
 * @param {string} command
 * @param {string} id
 */
function commandFor(command, id) {
  const word = /^[\w.@+-]+$/.test(id) ? id : `'${id.replaceAll("'", "'\\''")}'`;
  return command.replace(/@CASE@(?!.*@CASE@)/, () => word);
}

/**
 * @param {Target} target
 * @param {string} id
 */
function commandsFor(target, id) {
  const box = element("div", "", "commands");
  box.dataset.case = id;
  for (const [label, command] of [["Rerun", target.rerun], ["As a C program", target.repro]]) {
    box.append(element("h4", label), element("pre", commandFor(command, id), "command"), element("button", "Copy", "copy"));
  }
  return box;
}

/** @param {HTMLElement} exhibit Makes its commands run the first of its targets that is picked. */
function aimCommands(exhibit) {
  const index = exhibit.dataset.targets?.split(" ").map(Number).find((it) => picked.includes(it));
  const [box] = all(".commands", exhibit);
  if (index !== undefined) box.replaceWith(commandsFor(targets[index], box.dataset.case ?? ""));
}

/** @param {HTMLElement} button */
function copyCommand(button) {
  const command = /** @type {HTMLElement} */ (button.previousElementSibling);
  getSelection()?.selectAllChildren(command);
  // Browsers give the clipboard only to secure pages. Elsewhere the command stays selected.
  navigator.clipboard?.writeText(command.textContent ?? "").then(() => (button.textContent = "Copied"), () => {});
}

/** @param {HTMLTableCellElement} cell */
function showDetail(cell) {
  const row = /** @type {HTMLTableRowElement} */ (cell.parentElement);
  const id = row.cells[0].textContent ?? "";
  const target = targets[cell.cellIndex - 1];
  const evidence = document.getElementById(all("a", cell)[0]?.getAttribute("href")?.slice(1) ?? "");
  const involved = evidence ? all("[data-rule]", evidence).map((it) => it.dataset.rule) : [];
  const rules = new Set(involved.length > 0 ? involved : row.dataset.rules?.split(" "));

  const status = element("p", ` on ${target.device}/${target.profile}`);
  status.prepend(element("span", cell.title || "pass", `badge ${cell.className || "pass"}`));
  const title = Object.assign(element("h3", id), { id: "detail-title" });
  const parts = [title, element("p", row.cells[0].title, "hint"), status, commandsFor(target, id)];
  for (const source of [...Array.from(rules, (rule) => document.getElementById(`rule-${rule}`)), evidence]) {
    if (!source) continue;
    const copy = /** @type {HTMLElement} */ (source.cloneNode(true));
    copy.removeAttribute("id");
    parts.push(copy);
  }
  all("#detail")[0].replaceChildren(...parts);
  const dialog = /** @type {HTMLDialogElement} */ (all("dialog")[0]);
  if (!dialog.open) dialog.showModal();
}
