import assert from "node:assert/strict";
import { after, test } from "node:test";

import { openBrowser } from "./browser.mjs";

const matrix = `file://${process.env.PAGES}/few/matrix.html`;
const fleet = `file://${process.env.PAGES}/many/matrix.html`;
const shaders = `file://${process.env.PAGES}/few/shaders.html`;
const page = await openBrowser();
after(() => page.close());

const count = async (selector) => (await page.shown(selector)).length;
const cases = "#grid tr[data-marks]";
const titles = ":is(#changes, #findings) .title b";
const overrun = "A read writes outside the caller's buffer";
const negative = "A negative bufSize is not refused with INVALID_VALUE";
const box = (selector) => `document.querySelector(${JSON.stringify(selector)}).getBoundingClientRect()`;

test("it answers what changed, which driver is better, and what to do, in that order", async () => {
  await page.visit(matrix);
  const sections = await page.value("[...document.querySelectorAll('section')].map((it) => it.id)");
  assert.deepEqual(sections.slice(0, 5), ["changes", "scorecard", "findings", "rules", "matrix"]);
  assert.ok((await page.shown("#changes .title b")).includes(overrun));
  assert.match(await page.text("#scorecard tr:nth-child(2)"), /lawful@lab.*0 of \d\d/);
  assert.match(await page.text("#findings"), /known.*A negative bufSize.*Check the size yourself/);
  assert.equal(await count('#rules [id="rule-any-log.truncation.no-overrun"] a[href*="#nameddest="]'), 4);
  assert.equal((await page.shown("#grid .chapter"))[0], "Reading a log");
  assert.equal(await count(cases), 0);
});

test("hostile text stays text", async () => {
  for (const [url, payload] of [[matrix, "<script>document.title"], [shaders, "<img src=x"]]) {
    await page.visit(url);
    assert.ok((await page.text("main")).includes(payload));
    assert.equal(await page.value("document.querySelectorAll('body script, img').length"), 0);
    assert.match(await page.value("document.title"), /^infolog/);
    assert.equal(await page.value("performance.getEntriesByType('resource').length"), 0);
  }
});

test("picking drivers leaves their columns, their findings and their differences", async () => {
  await page.visit(matrix);
  await page.click('[value="lawful@lab"]');
  assert.deepEqual(await page.shown(titles), []);
  await page.click('[value="rare@attic"]');
  await page.click("[name=disagree]");
  await page.visit(await page.value("location.href"));
  assert.ok((await page.shown(`${cases} th`)).includes("shader.line.vertex"));
  assert.equal(await count(`${cases} td`), 2 * (await count(cases)));
  assert.ok(!(await page.shown(titles)).includes(overrun));
  assert.deepEqual(await page.shown("#rules > .frame thead [scope=col]"), ["lawful@lab", "rare@attic"]);
  assert.deepEqual(await page.shown('#rules tr:has([id="rule-glsl.diagnostic.line-number"]) td'), ["✓", "✗"]);
});

test("new failures stand out, and have a filter", async () => {
  await page.visit(`${matrix}?failures=1&driver=hostile@lab`);
  const colour = (cell) => page.value(`getComputedStyle(document.querySelector('${cases} ${cell}')).backgroundColor`);
  assert.notEqual(await colour(".new"), await colour(".fail"));
  assert.ok((await page.shown(titles)).includes(negative));
  await page.click("[name=new]");
  await page.click("[name=failures]");
  assert.deepEqual(await page.shown("#findings .entry"), []);
  assert.ok((await count(cases)) > 0);
  assert.equal(await count(`${cases}:not(:has(.new))`), 0);
});

test("the text filter finds names, verdicts and machines, but no folded text", async () => {
  await page.visit(matrix);
  await page.press("/");
  await page.send("Input.insertText", { text: "shader.size.one_short" });
  assert.deepEqual(await page.shown(`${cases} th`), ["shader.size.one_short"]);
  await page.visit(`${matrix}?q=crash`);
  assert.ok((await page.shown(`${cases} th`)).includes("shader.errors.int_min_size"));
  assert.equal(await count(`${cases}:not(:has([title^=crash]))`), 0);
  await page.visit(`${matrix}?q=attic`);
  assert.ok((await page.shown(titles)).includes("A message gives the wrong line"));
  await page.visit(`${matrix}?q=infolog-rerun`);
  assert.deepEqual(await page.shown(titles), []);
  assert.equal(await page.text("#filters output"), "Nothing matches");
  await page.click("[type=reset]");
  assert.ok((await count(titles)) > 0);
});

test("Back closes a cell, and the view always follows the address", async () => {
  await page.visit(matrix);
  await page.click('nav [href="#matrix"]');
  await page.click("[name=failures]");
  const failing = await count(cases);
  for (const close of [() => page.value("history.back()"), () => page.press("Escape")]) {
    await page.click(`${cases} .new`);
    assert.match(await page.value("location.search"), /failures=1&case=/);
    await close();
    await page.until("!document.querySelector('dialog').open && location.search === '?failures=1'");
    assert.equal(await count(cases), failing);
  }
  await page.value("history.back()");
  await page.until("location.search === '' && !document.querySelector('[name=failures]').checked");
  assert.equal(await count(cases), 0);
});

test("a link always leads somewhere, or says why not", async () => {
  await page.visit(`${matrix}?failures=1#logs`);
  assert.match(await page.value("getComputedStyle(document.querySelector('#logs'), '::after').content"), /Nothing here/);
  assert.ok((await page.value(`${box("#logs")}.top`)) < 900);
  await page.visit(`${matrix}?failures=1#mistake-type_float_modulo`);
  assert.equal(await count("#mistake-type_float_modulo[open]"), 1);
  await page.visit(`${matrix}?q=crash&case=shader.size.two&target=lawful/core`);
  assert.equal(await count("dialog"), 1);
  for (const [address, words] of [["?case=shader.size.two&target=gone/es", "no target gone/es"],
    ["?case=gone&target=lawful/core", "no case gone"], ["?driver=gone", "no driver gone"], ["#t99", "nothing at #t99"]]) {
    await page.visit(matrix + address);
    assert.ok((await page.shown("#notice"))[0].includes(words));
  }
});

test("the keyboard opens a cell to its commands, rule, bytes and calls", async () => {
  await page.visit(`${matrix}?q=shader.size.two`);
  await page.value("document.querySelector('#grid [tabindex=\"0\"]').focus()");
  for (const key of ["ArrowDown", "ArrowRight", "ArrowRight", "Enter"]) await page.press(key);
  assert.equal(await page.text("dialog h3"), "shader.size.two");
  const detail = await page.text("dialog");
  for (const part of ["GL 4.6 §7.14", "glGetShaderInfoLog(", "hostile=", "--profile core --case shader.size.two"]) assert.ok(detail.includes(part), part);
  assert.equal(await count("dialog .overrun"), 1);
  assert.ok((await page.value(`${box("dialog .commands")}.bottom`)) < 500);
  await page.value("navigator.clipboard.writeText = async (text) => (window.copied = text)");
  await page.click("dialog .copy");
  assert.equal(await page.value("window.copied"), await page.text("dialog .command"));

  await page.visit(await page.value("location.href"));
  assert.ok(await page.value("document.querySelector('dialog[open]').contains(document.activeElement)"));
  await page.press("Escape");
  await page.until("document.activeElement.matches('#grid td.new')");
});

test("the grid takes one Tab, leaves Alt+Left alone, and keeps the focus in sight", async () => {
  await page.visit(fleet);
  assert.equal(await page.value("[...document.querySelectorAll('#grid *')].filter((it) => it.tabIndex >= 0).length"), 1);
  await page.value("document.querySelector('#grid [tabindex=\"0\"]').focus()");
  const alt = "new KeyboardEvent('keydown', { key: 'ArrowLeft', altKey: true, bubbles: true, cancelable: true })";
  assert.ok(await page.value(`document.activeElement.dispatchEvent(${alt})`));
  for (let i = 0; i < 20; ++i) await page.press("ArrowRight");
  for (let i = 0; i < 18; ++i) await page.press("ArrowLeft");
  assert.ok(await page.value(`${box("#grid :focus")}.left >= ${box("#grid .family th")}.right - 2`));
});

test("a fleet's findings name a driver once, and its columns stand together", async () => {
  await page.visit(fleet);
  assert.deepEqual(await page.shown("#changes .entry:first-child .where .chips > *"), ["hostile"]);
  const names = await page.shown("#grid thead [colspan]");
  assert.deepEqual(names.map((it) => it.split("@")[0]), [...Array(24).fill("lawful"), ...Array(24).fill("hostile")]);
  await page.press("/");
  await page.send("Input.insertText", { text: "s" });
  assert.equal(await count(cases), 0, "so many cells are not laid out for one letter");
});

test("a log score leads to its misses, and each API sees the source that it got", async () => {
  await page.visit(matrix);
  assert.match(await page.text("#logs .scores"), /Right lineof mistakes that are on one line/);
  await page.click("#logs .misses a");
  await page.until("document.querySelector('#logs .entry[open]') !== null");
  assert.deepEqual([...new Set(await page.shown('#logs .entry[open] [data-line="1"]'))], ["#version 330"]);
});

test("the shaders page lists what one driver rejects, and what has warnings", async () => {
  const files = ".file > summary > code";
  await page.visit(`${shaders}?failures=1&driver=llvmpipe`);
  assert.deepEqual((await page.shown(files)).sort(), ["./<b>bad.vert", "./late_error.vert"]);
  await page.visit(`${shaders}?warnings=1`);
  assert.deepEqual(await page.shown(files), ["./warns.vert"]);
});

test("a shader opens at its error, which is shown whole after any number of warnings", async () => {
  await page.visit(`${shaders}?q=late_error`);
  await page.click(".file:not([hidden]) > summary");
  await page.until("document.querySelector('.file[open] .source').scrollTop > 0");
  assert.match(await page.text(".file[open] mark.fail"), /0 \*\/ nonsense; \/\* no<U\+00A0>break/);
  assert.ok(await page.value(`${box(".file[open] mark.fail")}.top < ${box(".file[open] .source")}.bottom`));
  const sign = (mark) => page.value(`getComputedStyle(document.querySelector('.file[open] ${mark}'), '::before').content`);
  assert.notEqual((await sign("mark.fail"))[1], (await sign("mark.warn"))[1]);
});

test("badges do not squeeze a file's name", async () => {
  for (const width of [390, 1024]) {
    await page.resize(width);
    await page.visit(`${shaders}?disagree=1`);
    assert.ok((await page.value(`${box(".file:not([hidden]) > summary > code")}.height`)) < 50);
    assert.ok((await page.value("document.documentElement.scrollWidth")) <= width);
  }
  await page.resize(1400, 900);
});

test("headers stay in view", async () => {
  await page.visit(`${matrix}?q=shader`);
  await page.value("document.querySelector('#matrix .frame').scrollTop = 2000");
  assert.ok(Math.abs(await page.value(`${box("#grid thead")}.top - ${box("#matrix .frame")}.top`)) < 3);
});

test("on a phone the results show beside the pinned column", async () => {
  await page.resize(360);
  await page.visit(`${matrix}?failures=1`);
  assert.ok((await page.value(`${box(`${cases}:not([hidden]) td`)}.right`)) < 330);
  assert.ok((await page.value("document.documentElement.scrollWidth")) <= 360);
  await page.resize(1400, 900);
});

test("dark mode is dark", async () => {
  await page.send("Emulation.setEmulatedMedia", { features: [{ name: "prefers-color-scheme", value: "dark" }] });
  assert.match(await page.value("getComputedStyle(document.body).backgroundColor"), /^rgb\(\d\d?, /);
});

test("no script threw", () => assert.deepEqual(page.problems, []));

test("without scripts every case shows, and a failure links to its evidence", async () => {
  await page.send("Emulation.setScriptExecutionDisabled", { value: true });
  await page.visit(matrix);
  assert.ok((await count(cases)) > 700);
  assert.equal(await count("#filters"), 0);
  await page.click(`${cases} .new a`);
  assert.equal(await count(":target"), 1);
});
