import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { floorwalkerJson, serve } from "../support/cli.ts";
import { databaseEnvironment, onEachDatabase } from "../support/databases.ts";
import { helpfulModel } from "../support/models.ts";
import { cardsOf, modeOf, OPEN_DOORS, STORE_FILES, shopperAt, tempFolder } from "../support/shop.ts";
import { startStandIn } from "../support/stand-in.ts";

/** Bills as near to the hold as a call can: a token a byte, every output token, and US-only prices. */
function dearModel(body) {
  return { ...helpfulModel(body), usage: { output_tokens: body.max_tokens, inference_geo: "us" } };
}

onEachDatabase((database) => {
  test("200 turns at once on two processes never pass a small cap, and all are answered", async () => {
    const standIn = await startStandIn(dearModel, { bytesPerToken: 1 });
    const environment = { ...standIn.environment, ...(await databaseEnvironment(database)) };
    const folder = tempFolder({
      ...STORE_FILES,
      "floorwalker.yaml": stringify({ ...OPEN_DOORS, caps: { day: 0.05 } }),
    });
    await floorwalkerJson(["import", join(folder, "feed.json"), "--dir", folder]);
    const servers = await Promise.all([1, 2].map(() => serve(["--dir", folder], environment)));

    const turns = await Promise.all(
      Array.from({ length: 200 }, (_, n) => shopperAt(servers[n % 2].url, `192.0.2.${n}`).ask("mugs")),
    );

    expect(turns.every((parts) => cardsOf(parts).length === 2)).toBe(true);
    expect(new Set(turns.map(modeOf))).toEqual(new Set(["claude", "direct"]));
    expect(standIn.billedMicros).toBeLessThanOrEqual(50_000);
    expect(standIn.billedMicros).toBeGreaterThan(25_000);
    // A run that crosses midnight has spent on two days, and the last 30 cover both.
    const { spend } = await floorwalkerJson(["digest", "--dir", folder], environment);
    expect(spend).toMatchObject({ last30DaysMicros: standIn.billedMicros, heldMicros: 0 });
  });
});
