// Each snippet is taken from the manual, run by its own language, and put on a page that a real server answers.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Liquid } from "liquidjs";
import { describe, expect, test } from "vitest";
import { hasChromium, IDENTITY_SECRET, useStorefronts } from "../support/browser.ts";
import { findProgram } from "../support/programs.ts";
import { tempFolder } from "../support/shop.ts";

const MANUAL = readFileSync(new URL("../../docs/embedding.md", import.meta.url), "utf8");

function snippetUnder(heading) {
  const [, code] = /```\w+\n(.*?)```/s.exec(MANUAL.slice(MANUAL.indexOf(`\n### ${heading}`)));
  return code.replace("YOUR_IDENTITY_SECRET", IDENTITY_SECRET).replace("https://ask.example.com", "WIDGET");
}

function run(program, files, email) {
  const main = join(tempFolder(files), Object.keys(files)[0]);
  const env = { FLOORWALKER_IDENTITY_SECRET: IDENTITY_SECRET, ...(email && { EMAIL: email }) };
  return execFileSync(program, [main], { env, encoding: "utf8" });
}

const WORDPRESS = `<?php
  function add_action($hook, $callback) { if ($hook === 'wp_footer') $callback(); }
  function is_user_logged_in() { return getenv('EMAIL') !== false; }
  function wp_get_current_user() { return (object) ['user_email' => getenv('EMAIL')]; }
  require __DIR__ . '/plugin.php';`;
const NODE_SITE = 'import { floorwalkerTags } from "./tags.mjs"; console.log(floorwalkerTags(process.env.EMAIL));';

const RENDERERS = {
  Liquid: (email) =>
    new Liquid({ strictFilters: true }).parseAndRender(snippetUnder("Shopify"), { customer: email && { email } }),
  PHP: (email, context) =>
    run(findProgram("php", context), { "site.php": WORDPRESS, "plugin.php": snippetUnder("WooCommerce") }, email),
  Node: (email) => run(process.execPath, { "site.mjs": NODE_SITE, "tags.mjs": snippetUnder("Node") }, email),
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
});
