import { readFileSync } from "node:fs";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { stateFile } from "../../server/db/state.ts";
import { replyToCase } from "../../server/desk/cases/reply.ts";
import { runJobs } from "../../server/worker/jobs.ts";
import { floorwalker } from "../support/cli.ts";
import { onEachDatabase } from "../support/databases.ts";
import { openDeskShop, SHOPPER } from "../support/desk.ts";
import { lastAnswer, openShop } from "../support/shop.ts";
import { HOSTILE, signIn } from "./founder.ts";

const DAY = 24 * 60;

/** Gives the first message of each conversation that is found, newest first. */
async function searchIn(shop) {
  const founder = await signIn(shop);
  return async (q, filters) => {
    const { status, links } = await founder.page(`/conversations?${new URLSearchParams({ q, ...filters })}`);
    expect(status).toBe(200);
    return Object.keys(links).filter((words) => links[words].includes("/conversations/"));
  };
}

onEachDatabase((database) => {
  test("any word of a message, an answer or a case finds its conversation", async () => {
    const shop = await openDeskShop({ database });
    await lastAnswer(shop, ["hello", "Do you sell kayaks?", "Can I return printed items?"]);
    shop.passMinutes(1);
    const { reference } = await shop.openCase(["mugs"], { message: "It wobbles. Write to robin@example.org" });
    const search = await searchIn(shop);

    expect(await search("KAYAK")).toEqual(["hello"]);
    expect(await search("printed kayaks hello"), "words of several messages").toEqual(["hello"]);
    expect(await search("harbor"), "a card's title").toEqual(["mugs"]);
    expect(await search("wobbles")).toEqual(["mugs"]);
    for (const absent of ["kayak harbor", "robin", "replacement"]) expect(await search(absent), absent).toEqual([]);
    await replyToCase(shop.desk, reference, "A replacement is on its way.");
    expect(await search("replacement")).toEqual(["mugs"]);
    expect(await search("kayak", { show: "unanswered" })).toEqual(["hello"]);
    expect(await search("harbor", { show: "unanswered" })).toEqual([]);
  });

  test("an address or a reference finds its case in any state, from Cases and from Conversations", async () => {
    const shop = await openDeskShop({ database });
    const { reference } = await shop.openCase(["mugs"], { email: "Robin@example.org", message: "It wobbles." });
    await shop.openCase();
    await replyToCase(shop.desk, reference, "Sorry.");
    const founder = await signIn(shop);

    for (const path of ["/cases", "/conversations"]) {
      const find = async (q) => {
        const { links } = await founder.page(`${path}?${new URLSearchParams({ q })}`);
        return Object.keys(links).filter((words) => links[words].includes("/cases/"));
      };
      for (const q of [" robin@EXAMPLE.org", reference, reference.toLowerCase().replace("-", "")])
        expect(await find(q), q).toEqual(["It wobbles."]);
      for (const q of ["%", "other@example.org", "\0'"]) expect(await find(q), q).toEqual([]);
    }
  });

  test("a word is found in any script, and nothing typed is syntax", async () => {
    const shop = await openShop({ database });
    const words = {
      赤いマグカップはありますか: ["マグカップ", "赤"],
      "كم تكلفة الشحن إلى ٣٤٥": ["شحن", "بالشحن", "٣٤٥"],
      "Сколько стоит Доставка": ["доставка"],
      "배송은 언제 되나요": ["배송"],
      มีแก้วกาแฟไหม: ["กาแฟ"],
      "Où est l'étiquette de Größe": ["etiquette", "GRÖSSE"],
      "क्या डिलीवरी मुफ़्त है": ["डिलीवरी"],
    };
    for (const message of Object.keys(words)) await lastAnswer(shop, [message]);
    const search = await searchIn(shop);

    for (const [message, some] of Object.entries(words)) {
      for (const word of some) expect(await search(word), word).toEqual([message.normalize("NFKC")]);
    }
    for (const typed of [HOSTILE, '" OR NEAR(a*', "' | !x:* \\", "%", "\u0000?", "ｘ".repeat(1000), "🙂"]) {
      expect(await search(typed), typed).toEqual([]);
    }
  });

  test("dates narrow it to the days on which the shopper wrote", async () => {
    const shop = await openShop({ database });
    const returning = shop.shopper();
    await returning.ask("mugs for three days");
    shop.passMinutes(DAY);
    await lastAnswer(shop, ["mugs on the 16th"]);
    shop.passMinutes(DAY);
    await returning.ask("thanks");
    const search = await searchIn(shop);

    expect(await search("mugs", { from: "2026-12-16", to: "2026-12-16" })).toEqual(["mugs on the 16th"]);
    expect(await search("", { from: "2026-12-17" })).toEqual(["mugs for three days"]);
    expect(await search("", { to: "2026-12-14" })).toEqual([]);
    expect(await search("", { from: "2026-12-16", to: "2026-12-15" })).toHaveLength(2);
  });

  test("an expired conversation leaves the index", async () => {
    const shop = await openShop({ database, config: { privacy: { keepDays: 1 } } });
    await shop.ask("zanzibar");
    await runJobs(shop);
    expect(await shop.rows("conversation_words")).toHaveLength(1);

    shop.passMinutes(2 * DAY);
    await runJobs(shop);

    expect(await shop.rows("conversation_words")).toEqual([]);
    if (database === "postgres") return;
    const { rows } = await sql`SELECT rowid FROM conversation_words_index('zanzibar')`.execute(shop.state.db);
    expect(rows).toEqual([]);
  });
});

test("no byte of a forgotten shopper's words stays in the index", async () => {
  const shop = await openShop({ database: "sqlite" });
  await lastAnswer(shop, ["mugs for quokkaland"]);
  await lastAnswer(shop, ["mugs for zanzibar", { order: { number: "1042", email: SHOPPER } }]);
  const search = await searchIn(shop);
  expect(await search("zanzibar")).toHaveLength(1);

  await floorwalker(["forget", SHOPPER, "--dir", shop.folder]);

  expect(await search("mugs")).toEqual(["mugs for quokkaland"]);
  expect(readFileSync(stateFile(shop.folder)).includes("anzibar")).toBe(false);
});
