import { createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, inject, onTestFinished } from "vitest";
import { serveOnLoopback } from "./ports.ts";
import { openShop } from "./shop.ts";

export const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  // No name resolves but these, so nothing can leave loopback. Unlike a route, this leaves the caches on.
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
  "--no-proxy-server",
];

export const hasChromium = Boolean(inject("chromium"));
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
export const IDENTITY_SECRET = "a-secret-that-only-these-tests-use";

/** Starts Chromium for the enclosing suite, and returns the function that opens a tab in it. */
export function useChromium(launch) {
  let browser = null;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: inject("chromium"), args: QUIET, ...launch });
  });
  afterAll(() => browser?.close());

  return async function openTab(url, options) {
    const context = await browser.newContext(options);
    context.setDefaultTimeout(20_000);
    const page = await context.newPage();
    const seen = { errors: [], requests: [], warnings: [], asks: [] };
    page.on("pageerror", (error) => seen.errors.push(error.message));
    page.on("console", (message) => message.type() === "warning" && seen.warnings.push(message.text()));
    page.on("request", (request) => {
      if (!request.url().endsWith("/favicon.ico")) seen.requests.push(request.url());
      if (request.method() === "POST" && request.url().endsWith("/v1/ask")) seen.asks.push(request.postDataJSON());
    });
    onTestFinished(async () => {
      await context.close();
      expect(seen.errors, "errors that reached the page").toEqual([]);
    });
    await page.goto(url);
    return { page, seen, ...shopperOn(page) };
  };
}

export function shopperOn(page) {
  const panel = page.getByRole("dialog").and(page.locator(".panel"));
  const launcher = page.getByRole("button", { name: "Ask", exact: true });
  const field = panel.locator(".composer").getByRole("textbox");
  const turns = panel.locator(".turn");
  /** Does something that adds a turn, and waits for that turn to end. */
  async function answerTo(act) {
    await panel.locator('.log[aria-live="polite"]').waitFor();
    const turn = turns.nth(await turns.count());
    await act();
    await turn.locator(".verdict, .failure").waitFor();
    return turn;
  }
  async function send(message) {
    await field.fill(message);
    await field.press("Enter");
  }
  return {
    panel,
    launcher,
    field,
    turns,
    send,
    answerTo,
    say: (message) => answerTo(() => send(message)),
    press: (name) => answerTo(() => panel.getByRole("button", { name }).last().click()),
    call: (...command) => page.evaluate((values) => window.Floorwalker(...values), command),
    async open() {
      await launcher.click();
      await panel.waitFor();
    },
  };
}

export function pageWith({ lang = "en", head = "", body = "", attributes = "", tag, doctype = "<!doctype html>" }, at) {
  return `${doctype}<html lang="${lang}"><head><meta charset="utf-8"><title>Shop</title>
    <meta name="viewport" content="width=device-width, initial-scale=1">${head}</head>
    <body><main><h1>A shop</h1>${body}</main>${tag ?? `<script async src="${at}/widget.js" ${attributes}></script>`}`;
}

/**
 * A shop, and a merchant's site on another origin. Every path of the site is the one page that `site.page` describes.
 * `WIDGET` in the page or its headers stands for the shop's address.
 */
export async function openStorefront({ page = {}, config, environment, ...options } = {}) {
  const site = { url: "", widgetAt: "", page };
  const server = await serveOnLoopback((request, response) => {
    const picture = /^\/images\/([\w-]+\.svg)$/.exec(request.url)?.[1];
    if (picture) {
      const svg = readFileSync(new URL(`../../demo/images/${picture}`, import.meta.url));
      return response.writeHead(200, { "content-type": "image/svg+xml" }).end(svg);
    }
    const addressed = (text) => text.replaceAll("WIDGET", site.widgetAt);
    const policy = site.page.policy && { "content-security-policy": addressed(site.page.policy) };
    response.writeHead(200, { "content-type": "text/html", ...policy }).end(addressed(pageWith(site.page, "WIDGET")));
  });
  onTestFinished(server.close);
  site.url = `http://localhost:${server.port}`;
  const shop = await openShop({
    ...options,
    config: { ...config, store: { name: "Acme", url: site.url, ...config?.store } },
    environment: { FLOORWALKER_IDENTITY_SECRET: IDENTITY_SECRET, ...environment },
  });
  site.widgetAt = shop.url;
  return { site, shop };
}

/** Starts Chromium for the enclosing suite, and returns the function that opens a new storefront in it. */
export function useStorefronts(launch) {
  const openTab = useChromium(launch);
  return async function visit({ tab, path = "/", ...options } = {}) {
    const { site, shop } = await openStorefront(options);
    return { site, shop, ...(await openTab(site.url + path, tab)) };
  };
}

export function signed(shop, email) {
  const at = Math.floor(shop.now() / 1000);
  return { email, at, mac: createHmac("sha256", IDENTITY_SECRET).update(`${at}:${email}`).digest("hex") };
}

export function isFocused(locator) {
  return locator.evaluate((element) => element.getRootNode().activeElement === element);
}

/** Every rule of axe-core that is on by default, and those of WCAG 2.2 AA that are not. */
export async function axeViolations(page) {
  if (!(await page.evaluate(() => "axe" in window))) {
    await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  }
  const { violations } = await page.evaluate(() =>
    window.axe.run({ rules: { "target-size": { enabled: true } }, resultTypes: ["violations"] }),
  );
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
}
