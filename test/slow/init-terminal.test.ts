// `floorwalker init` in a real terminal, which util-linux's `script` provides.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { readConfig } from "../../server/config/read.ts";
import { tempFolder } from "../support/shop.ts";
import { redirect, serveShopify, serveSite } from "../support/storefronts.ts";

const CLI = fileURLToPath(new URL("../../dist/server/cli.js", import.meta.url));
const [ENTER, CLEAR_LINE, INTERRUPT] = ["\r", "\x15", "\x03"];
const onLinux = test.runIf(process.platform === "linux");

/** Each step is some words to wait for, and the keys to press then. */
async function initInTerminal(cwd, steps) {
  const command = `stty cols 200 rows 50; exec "${process.execPath}" "${CLI}" init`;
  const child = spawn("script", ["-qec", command, "/dev/null"], { cwd, env: { ...process.env, CI: "" } });
  onTestFinished(() => child.kill("SIGKILL"));
  let [screen, seen] = ["", 0];
  child.stdout.on("data", (chunk) => {
    screen += stripVTControlCharacters(String(chunk));
    if (steps.length === 0 || !steps[0][0].test(screen.slice(seen))) return;
    seen = screen.length;
    child.stdin.write(steps.shift()[1]);
  });
  const [code] = await once(child, "close");
  return { code, screen };
}

onLinux("it asks again after a bad address, offers what it found, and writes what was chosen", async () => {
  const [site, dir] = [await serveShopify(), tempFolder()];
  const old = await serveSite({ "*": redirect(site.url) });
  site.routes["/robots.txt"] = "User-agent: *\nDisallow: /policies/";

  const { code, screen } = await initInTerminal(dir, [
    [/store's address\?/, `my shop${ENTER}`],
    [/is not a web address/, CLEAR_LINE + old.url + ENTER],
    [/leads to another site[\s\S]*store's address\?/, ENTER],
    [/all the same\?/, ENTER],
    [/called\?/, ` Ltd${ENTER}`],
    [/time zone/, `${CLEAR_LINE}America/Toronto${ENTER}`],
    [/Which email/, ENTER],
    [/At which address/, `ask.example.com${ENTER}`],
  ]);

  expect(code).toBe(0);
  expect(screen).toContain('<script async src="https://ask.example.com/widget.js"></script>');
  expect(readConfig(dir)).toMatchObject({
    store: { name: "Wick & Ember Ltd", url: site.url, currency: "CAD", timezone: "America/Toronto" },
    sources: [site.url, `${site.url}/policies/refund-policy`],
  });
});

onLinux("with no address it asks for files and which column is which, and Ctrl-C leaves no config", async () => {
  const dir = tempFolder({ "my goods.csv": "Thing,Price,Colour\nMug,4.50,Red\n" });

  const { code, screen } = await initInTerminal(dir, [
    [/store's address\?/, ENTER],
    [/Which file/, `'my goods.csv'${ENTER}`],
    [/holds the title\?/, ENTER],
    [/called\?/, INTERRUPT],
  ]);

  expect(code).toBe(1);
  expect(screen).toMatch(/Reading my goods.csv[\s\S]*Run floorwalker init again/);
  expect(existsSync(join(dir, "floorwalker.yaml"))).toBe(false);
});
