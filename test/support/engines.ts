// Chromium, Firefox and WebKit as Debian ships them, behind one small set of controls. Playwright needs its own builds of
// the last two, so Puppeteer drives Firefox, over WebDriver BiDi, and Selenium drives WebKit.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";
import { Builder, Key } from "selenium-webdriver";
import { expect, inject, onTestFinished } from "vitest";
import { QUIET } from "./browser.ts";
import { freePort, serveOnLoopback } from "./ports.ts";
import { findProgram } from "./programs.ts";
import { tempFolder } from "./shop.ts";

const LOOPBACK = ["localhost", "127.0.0.1"];
const WEBKIT_START_MS = 30_000;

/** A proxy that refuses everything, so that a browser which is sent through it cannot leave loopback. */
async function startRefusingProxy() {
  const proxy = await serveOnLoopback((_, response) => response.writeHead(403).end());
  onTestFinished(proxy.close);
  return proxy;
}

/** Playwright's pages and Puppeteer's have these in common. */
function controlPage(page, resize) {
  return {
    resize,
    goto: (url) => page.goto(url),
    evaluate: (script, value) => page.evaluate(script, value),
    clickAt: ({ x, y }) => page.mouse.click(x, y),
    type: (text) => page.keyboard.type(text),
    press: (key) => page.keyboard.press(key),
    screenshot: () => page.screenshot(),
  };
}

async function startChromium({ skip }) {
  const executablePath = inject("chromium") ?? skip("Chromium is not installed");
  const browser = await chromium.launch({ executablePath, args: QUIET });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  return controlPage(page, (size) => page.setViewportSize(size));
}

async function startFirefox(context) {
  const executablePath = process.env.FIREFOX_PATH ?? findProgram("firefox-esr", context);
  const { port } = await startRefusingProxy();
  // Puppeteer's profile already turns off updates, telemetry and the rest of the background traffic.
  const extraPrefsFirefox = {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": port,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": port,
    "network.proxy.allow_hijacking_localhost": true,
    "network.proxy.no_proxies_on": LOOPBACK.join(),
    "network.proxy.allow_bypass": false,
    "network.proxy.failover_direct": false,
    "network.dns.native-is-localhost": true,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": false,
  };
  const env = { PATH: process.env.PATH, HOME: tempFolder() };
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox, env });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  return controlPage(page, (size) => page.setViewport(size));
}

/** WebKitGTK has no headless mode, so its driver is given a virtual screen. */
async function startWebKitDriver(context) {
  const [xvfbRun, driver] = ["xvfb-run", "WebKitWebDriver"].map((name) => findProgram(name, context));
  const [port, home] = [await freePort(), tempFolder()];
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    TMPDIR: home,
    NO_AT_BRIDGE: "1",
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  };
  const args = ["--auto-servernum", "--server-args=-screen 0 1400x1000x24 -noreset", driver, `--port=${port}`];
  const child = spawn(xvfbRun, args, { env, stdio: "ignore", detached: true });
  onTestFinished(async () => {
    if (child.exitCode !== null) return;
    // The whole group: the screen, the driver and the browser.
    process.kill(-child.pid);
    await once(child, "exit");
  });
  const url = `http://127.0.0.1:${port}`;
  await expect.poll(() => fetch(`${url}/status`), { timeout: 30_000 }).toMatchObject({ ok: true });
  return url;
}

async function connectToWebKit(context) {
  const server = await startWebKitDriver(context);
  const proxy = `127.0.0.1:${(await startRefusingProxy()).port}`;
  const driver = await new Builder()
    .disableEnvironmentOverrides()
    .usingServer(server)
    .withCapabilities({
      browserName: "MiniBrowser",
      proxy: { proxyType: "manual", httpProxy: proxy, sslProxy: proxy, noProxy: LOOPBACK },
    })
    .build();
  await driver.get("about:blank");
  return driver;
}

async function startWebKit(context) {
  // The driver waits for ever on a browser that died as it started, which it does now and then.
  const connect = () => Promise.race([connectToWebKit(context), sleep(WEBKIT_START_MS, null, { ref: false })]);
  const driver = (await connect()) ?? (await connect());
  if (!driver) throw new Error("WebKit did not start");
  const type = (text) => driver.actions().sendKeys(text).perform();
  return {
    resize: (size) => driver.manage().window().setRect(size),
    goto: (url) => driver.get(url),
    evaluate: (script, value) => driver.executeScript(script, value),
    clickAt: ({ x, y }) => driver.actions().move({ x, y, duration: 0 }).click().perform(),
    type,
    press: (key) => type(Key[key === "Enter" ? "RETURN" : key.toUpperCase()]),
    screenshot: async () => Buffer.from(await driver.takeScreenshot(), "base64"),
  };
}

/** Each starts its browser for the running test, or skips the test if the browser is not installed. */
export const ENGINES = { Chromium: startChromium, Firefox: startFirefox, WebKit: startWebKit };
