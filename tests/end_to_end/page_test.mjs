import assert from "node:assert/strict";
import { after, test } from "node:test";

import { openBrowser } from "./browser.mjs";

const matrix = `file://${process.env.PAGES}/matrix.html`;
const page = await openBrowser();
after(() => page.close());

const visible = (selector) =>
  page.value(`[...document.querySelectorAll('${selector}')].filter((it) => it.checkVisibility()).length`);
const text = (selector) => page.value(`document.querySelector('${selector}').textContent`);
const cases = "#grid tr[data-flags]";

test("findings come first, one a rule, and families start folded", async () => {
  await page.visit(matrix);
  assert.equal(await page.value("document.querySelector('main section').id"), "findings");
  assert.match(await text("#findings summary"), /any-log\.truncation\.no-overrun.*hostile/);
  assert.equal(await visible(cases), 0);
});

test("hostile text stays text", async () => {
  for (const [url, payload] of [[matrix, "<script>document.title"], [matrix.replace("matrix.html", "shaders.html"), "<img src=x"]]) {
    await page.visit(url);
    assert.ok((await text("main")).includes(payload));
    assert.equal(await page.value("document.querySelectorAll('body script, img').length"), 0);
    assert.match(await page.value("document.title"), /^infolog/);
    assert.equal(await page.value("performance.getEntriesByType('resource').length"), 0);
  }
});

test("filters narrow the matrix and live in the address", async () => {
  await page.visit(matrix);
  await page.value("document.querySelector('[name=failures]').click()");
  const failing = await visible(cases);
  assert.ok(failing > 0);
  assert.equal(await visible("#grid tr[data-flags]:not(:has(.fail))"), 0);
  await page.press("/");
  await page.send("Input.insertText", { text: "size.one_short" });
  assert.equal(await visible(cases), 1);
  await page.visit(await page.value("location.href"));
  assert.equal(await visible(cases), 1);
  await page.visit(`${matrix}?disagree=1`);
  assert.ok((await visible(cases)) >= failing);
  assert.equal(await visible("#grid tr[data-flags]:not(:has(td[class]))"), 0);
});

test("the keyboard opens a cell to its rule, bytes, calls and command", async () => {
  await page.visit(matrix);
  await page.value("document.querySelector('#grid [tabindex=\"0\"]').focus()");
  for (const key of ["Enter", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "Enter"]) {
    await page.press(key);
  }
  assert.equal(await text("dialog h3"), "shader.size.two");
  const detail = await text("dialog");
  for (const part of ["GL 4.6 §7.14", "glGetShaderInfoLog(", "--profile core --case shader.size.two"]) assert.ok(detail.includes(part), part);
  assert.equal(await visible("dialog .overrun"), 1);
  await page.visit(await page.value("location.href"));
  assert.equal(await text("dialog[open] h3"), "shader.size.two");
  await page.press("Escape");
  assert.equal(await visible("dialog"), 0);
});

test("headers stay in view", async () => {
  await page.visit(`${matrix}?q=shader`);
  const gap = await page.value(`{
    const frame = document.querySelector('.frame');
    frame.scrollTop = 2000;
    frame.querySelector('thead').getBoundingClientRect().top - frame.getBoundingClientRect().top }`);
  assert.ok(Math.abs(gap) < 3);
});

test("dark mode is dark", async () => {
  await page.send("Emulation.setEmulatedMedia", { features: [{ name: "prefers-color-scheme", value: "dark" }] });
  assert.match(await page.value("getComputedStyle(document.body).backgroundColor"), /^rgb\(\d\d?, /);
});

test("no script threw", () => assert.deepEqual(page.problems, []));

test("without scripts every case shows, and a failure links to its evidence", async () => {
  await page.send("Emulation.setScriptExecutionDisabled", { value: true });
  await page.visit(matrix);
  assert.ok((await visible(cases)) > 700);
  assert.equal(await visible("#filters"), 0);
  await page.value("document.querySelector('#grid .fail a').click()");
  assert.equal(await visible(":target"), 1);
});
