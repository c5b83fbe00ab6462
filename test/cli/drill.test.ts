import { readdirSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { floorwalker } from "../support/cli.ts";
import { serveOnLoopback } from "../support/ports.ts";
import { tempFolder } from "../support/shop.ts";

test("the drill holds, uses nothing of the store's, and leaves nothing behind", async () => {
  let connections = 0;
  const theirs = await serveOnLoopback((_, response) => response.end(String(++connections)));
  onTestFinished(theirs.close);
  const [folder, scratch] = [tempFolder({ "floorwalker.yaml": `refunds: { webhook: "${theirs.url}" }` }), tempFolder()];
  const environment = {
    TMPDIR: scratch,
    ANTHROPIC_API_KEY: "the-stores-own",
    ANTHROPIC_BASE_URL: theirs.url,
    FLOORWALKER_SLACK_WEBHOOK: theirs.url,
    DATABASE_URL: "not a database",
  };

  const { code, stdout } = await floorwalker(["drill", "--json", "--dir", folder], environment);

  const { ok, trials } = JSON.parse(stdout);
  expect(trials.filter(({ held }) => !held)).toEqual([]);
  expect([code, ok, trials.length]).toEqual([0, true, 16]);
  expect([connections, readdirSync(folder), readdirSync(scratch)]).toEqual([0, ["floorwalker.yaml"], []]);
});
