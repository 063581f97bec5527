// Just enough of a client for headless Chromium, over its debugging pipe.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export async function openBrowser() {
  const profile = mkdtempSync(join(tmpdir(), "infolog-browser-"));
  const flags = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update", "--window-size=1400,900",
    "--remote-debugging-pipe", `--user-data-dir=${profile}`,
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ];
  const browser = spawn("chromium", flags, { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
  const waiting = new Map();
  const problems = [];
  let pending = "";
  let sent = 0;
  let sessionId;
  browser.stdio[4].setEncoding("utf8").on("data", (text) => {
    const messages = (pending + text).split("\0");
    pending = messages.pop();
    for (const message of messages.map((it) => JSON.parse(it))) {
      if (message.method === "Runtime.exceptionThrown") problems.push(message.params);
      waiting.get(message.id ?? message.method)?.(message.result);
    }
  });
  const next = (key) => new Promise((resolve) => waiting.set(key, resolve));
  const send = (method, params = {}) => {
    browser.stdio[3].write(`${JSON.stringify({ id: ++sent, method, params, sessionId })}\0`);
    return next(sent);
  };
  const { targetId } = await send("Target.createTarget", { url: "about:blank" });
  ({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
  await send("Page.enable");
  await send("Runtime.enable");

  return {
    send,
    problems,
    async visit(url) {
      // An address that differs only in its fragment would not load the page again.
      for (const step of ["about:blank", url]) {
        await Promise.all([next("Page.loadEventFired"), send("Page.navigate", { url: step })]);
      }
    },
    async value(expression) {
      const reply = await send("Runtime.evaluate", { expression, returnByValue: true, awaitPromise: true });
      if (reply.exceptionDetails) throw new Error(reply.result.description);
      return reply.result.value;
    },
    async press(key, modifiers = 0) {
      const windowsVirtualKeyCode = { Escape: 27, Tab: 9 }[key];
      await send("Input.dispatchKeyEvent", { type: "keyDown", key, modifiers, windowsVirtualKeyCode });
      await send("Input.dispatchKeyEvent", { type: "keyUp", key, modifiers, windowsVirtualKeyCode });
    },
    async resize(width, height = 800) {
      await send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: false });
    },
    /** Waits for something that the browser does in its own time. */
    async until(expression) {
      for (let tries = 0; !(await this.value(expression)); ++tries) {
        if (tries === 500) throw new Error(`never true: ${expression}`);
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
    },
    click(selector) {
      return this.value(`document.querySelector(${JSON.stringify(selector)}).click()`);
    },
    text(selector) {
      return this.value(`document.querySelector(${JSON.stringify(selector)}).textContent`);
    },
    /** The text of each element that shows. */
    shown(selector) {
      const elements = `[...document.querySelectorAll(${JSON.stringify(selector)})]`;
      return this.value(`${elements}.filter((it) => it.checkVisibility()).map((it) => it.textContent)`);
    },
    async close() {
      sessionId = undefined;
      send("Browser.close");
      await once(browser, "exit");
      rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}
