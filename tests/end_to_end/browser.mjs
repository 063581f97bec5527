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
      await Promise.all([next("Page.loadEventFired"), send("Page.navigate", { url })]);
    },
    async value(expression) {
      const reply = await send("Runtime.evaluate", { expression, returnByValue: true, awaitPromise: true });
      if (reply.exceptionDetails) throw new Error(reply.result.description);
      return reply.result.value;
    },
    async press(key) {
      const windowsVirtualKeyCode = { Escape: 27, Tab: 9 }[key];
      await send("Input.dispatchKeyEvent", { type: "keyDown", key, windowsVirtualKeyCode });
      await send("Input.dispatchKeyEvent", { type: "keyUp", key, windowsVirtualKeyCode });
    },
    async close() {
      sessionId = undefined;
      send("Browser.close");
      await once(browser, "exit");
      rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}
