import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, inject, onTestFinished } from "vitest";
import { serveOnLoopback } from "./ports.ts";

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const hasChromium = Boolean(inject("chromium"));

/** Starts Chromium for the enclosing suite, and returns the function that opens a tab in it. */
export function useChromium() {
  let browser = null;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: inject("chromium"), args: QUIET });
  });
  afterAll(() => browser?.close());

  return async function openTab(url, options) {
    const context = await browser.newContext(options);
    context.setDefaultTimeout(15_000);
    await context.route(
      ({ hostname }) => hostname !== "127.0.0.1" && hostname !== "localhost",
      (route) => route.abort(),
    );
    const page = await context.newPage();
    const seen = { errors: [], requests: [], warnings: [] };
    page.on("pageerror", (error) => seen.errors.push(error.message));
    page.on("request", (request) => seen.requests.push(request.url()));
    page.on("console", (message) => message.type() === "warning" && seen.warnings.push(message.text()));
    onTestFinished(async () => {
      await context.close();
      expect(seen.errors, "errors that reached the page").toEqual([]);
    });
    await page.goto(url);
    const panel = page.getByRole("dialog");
    return {
      page,
      panel,
      seen,
      open: () => page.getByRole("button", { name: "Ask", exact: true }).click(),
      async say(message) {
        await panel.getByRole("textbox", { name: "Message" }).fill(message);
        await page.keyboard.press("Enter");
      },
    };
  };
}

/** A merchant's site on an origin of its own. Every path is one page, with the tag on it once `widgetAt` is set. */
export async function startStorefront(headersFor = () => ({})) {
  const site = { widgetAt: "", url: "" };
  const server = await serveOnLoopback((_, response) => {
    response.writeHead(200, { "content-type": "text/html", ...headersFor(site.widgetAt) });
    response.end(`<!doctype html><html lang="en"><title>Shop</title><meta name="viewport" content="width=device-width">
      <h1>A shop</h1><script async src="${site.widgetAt}/widget.js"></script>`);
  });
  onTestFinished(server.close);
  site.url = `http://localhost:${server.port}`;
  return site;
}
