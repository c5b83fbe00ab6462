// Chromium, which is CHROMIUM_PATH or else `chromium` on PATH, and a page for it to show.

import { execFileSync } from "node:child_process";
import { type Browser, chromium, type Page } from "playwright-core";

export function launchChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: process.env.CHROMIUM_PATH ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"],
  });
}

/** A page of 500 products, on the server's own origin, with no tag yet. */
export async function showStorefront(page: Page, server: string, lang: string): Promise<void> {
  const head = '<link rel="icon" href="data:,"><meta name="viewport" content="width=device-width">';
  const products = "<li><a href=/p>A product</a> <b>$12.50</b></li>".repeat(500);
  const body = `<!doctype html><html lang="${lang}">${head}<h1>A shop</h1><ul>${products}</ul>`;
  await page.route(`${server}/`, (route) => route.fulfill({ body, contentType: "text/html" }), { times: 1 });
  await page.goto(`${server}/`);
}
