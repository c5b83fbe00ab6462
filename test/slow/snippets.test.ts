// Each snippet is taken from the manual, run by its own language, and put on a page that a real server answers.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Liquid } from "liquidjs";
import { describe, expect, test, vi } from "vitest";
import { hasChromium, IDENTITY_SECRET, useStorefronts } from "../support/browser.ts";
import { findProgram } from "../support/programs.ts";
import { tempFolder } from "../support/shop.ts";

const MANUAL = readFileSync(new URL("../../docs/embedding.md", import.meta.url), "utf8");

function snippetUnder(heading) {
  const [, code] = /```\w+\n(.*?)```/s.exec(MANUAL.slice(MANUAL.indexOf(`\n### ${heading}`)));
  return code.replace("YOUR_IDENTITY_SECRET", IDENTITY_SECRET).replace("https://ask.example.com", "WIDGET");
}

function run(program, files, variables) {
  const main = join(tempFolder(files), Object.keys(files)[0]);
  return execFileSync(program, [main], {
    env: { FLOORWALKER_IDENTITY_SECRET: IDENTITY_SECRET, ...variables },
    encoding: "utf8",
  });
}

// As in WooCommerce 11: a customer sets EMAIL freely, and the address that they last confirmed is kept in lower case.
const WORDPRESS = `<?php
  $wpdb = (object) ['prefix' => 'wp_2_'];
  function add_action($hook, $callback) { if ($hook === 'wp_footer') $callback(); }
  function is_user_logged_in() { return getenv('EMAIL') !== false; }
  function wp_get_current_user() { return (object) ['ID' => 7, 'user_email' => getenv('EMAIL')]; }
  function get_user_meta($id, $key, $single) {
    return $id === 7 && $key === '_wc_email_verified_wp_2' ? strtolower(getenv('CONFIRMED')) : '';
  }
  require __DIR__ . '/plugin.php';`;
const NODE_SITE = 'import { floorwalkerTags } from "./tags.mjs"; console.log(floorwalkerTags(process.env.EMAIL));';

function renderLiquid(email, agoMs = 0) {
  vi.setSystemTime(Date.now() - agoMs);
  try {
    const scope = { customer: email && { email }, routes: { search_url: "/en-ca/search" } };
    return new Liquid({ strictFilters: true }).parseAndRenderSync(snippetUnder("Shopify"), scope);
  } finally {
    vi.useRealTimers();
  }
}

function renderPhp(variables, context) {
  const files = { "site.php": WORDPRESS, "plugin.php": snippetUnder("WooCommerce") };
  return run(findProgram("php", context), files, variables);
}

const RENDERERS = {
  Liquid: (email) => renderLiquid(email),
  PHP: (email, context) => renderPhp({ EMAIL: email, CONFIRMED: email }, context),
  Node: (EMAIL) => run(process.execPath, { "site.mjs": NODE_SITE, "tags.mjs": snippetUnder("Node") }, { EMAIL }),
};

describe.skipIf(!hasChromium)("the manual's identity snippet", () => {
  const visit = useStorefronts();

  test.for(Object.keys(RENDERERS))(
    "in %s shows orders with no form, and takes them away on signing out",
    async (name, context) => {
      const render = (email) => RENDERERS[name](email, context);
      const tag = await render("Shopper@Example.com");
      const { site, page, panel, seen, open, say } = await visit({ page: { tag }, now: new Date().toISOString() });
      await open();

      expect(await (await say("where is my order?")).textContent()).toContain("#1042");
      expect(await panel.getByRole("textbox").count()).toBe(1);

      site.page = { tag: await render(undefined) };
      await page.reload();
      await (await say("where is my order?")).getByLabel("Order number").waitFor();
      expect(await panel.textContent()).not.toContain("1042");
      expect([tag.includes(IDENTITY_SECRET), seen.warnings]).toEqual([false, []]);
    },
  );

  test.for([
    ["has confirmed no address", undefined],
    ["confirmed another address before", "stranger@example.com"],
  ])("in PHP opens no order for a customer who takes a guest's address and %s", async ([, CONFIRMED], context) => {
    const tag = renderPhp({ EMAIL: "shopper@example.com", CONFIRMED }, context);
    const { panel, seen, open, say } = await visit({ page: { tag }, now: new Date().toISOString() });
    await open();

    await (await say("where is my order?")).getByLabel("Order number").waitFor();

    expect(await panel.textContent()).not.toContain("1042");
    expect(seen.asks.map(({ identity }) => identity)).toEqual([undefined]);
  });

  test("in Liquid renews the signature of a page from Shopify's cache, once the panel opens or reopens", async () => {
    const tag = renderLiquid("shopper@example.com", 2 * 3_600_000);
    const { page, seen, open, say } = await visit({ page: { tag }, now: new Date().toISOString() });
    const searches = () => new Set(seen.requests.filter((url) => url.includes("/search")));
    await page.route("**/en-ca/search?q=*", (route) => route.fulfill({ body: renderLiquid("shopper@example.com") }));
    expect(searches().size).toBe(0);

    for (const show of [open, () => page.reload()]) {
      await Promise.all([page.waitForEvent("requestfinished", (request) => request.url().includes("/search")), show()]);
      expect(await (await say("where is my order?")).textContent()).toContain("#1042");
    }

    expect([searches().size, seen.warnings]).toEqual([2, []]);
  });
});
