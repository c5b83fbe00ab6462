import { expect, onTestFinished, test, vi } from "vitest";
import { helpfulModel } from "../support/models.ts";
import { freePort, serveOnLoopback } from "../support/ports.ts";
import { cardsOf, kindsOf, modeOf, openShop } from "../support/shop.ts";
import { heldBack, startStandIn } from "../support/stand-in.ts";

async function askAndRead(shop) {
  const parts = await shop.ask("mugs");
  expect([modeOf(parts), cardsOf(parts).length]).toEqual(["direct", 2]);
  return { ledger: await shop.rows("ledger"), digest: await shop.digest() };
}

test.each([
  ["no_credit", 1, { status: 400, error: { message: "Your credit balance is too low to access the API." } }],
  ["no_credit", 1, { status: 402 }],
  ["spend_limit", 1, { status: 400, error: { message: "You have reached your specified API usage limits." } }],
  ["spend_limit", 1, { status: 429, error: { details: { error_code: "enforced_spend_limit_reached" } } }],
  ["rate_limited", 1, { status: 429, headers: { "retry-after": "30" } }],
  ["bad_request", 1, { status: 400 }],
  ["no_such_model", 1, { status: 404 }],
  ["api_down", 2, { status: 500 }],
  ["api_down", 2, { status: 529 }],
])("an HTTP error costs nothing and is answered directly: %s, tried %i times", async (reason, tries, error) => {
  const shop = await openShop({ claude: () => error });

  const { ledger, digest } = await askAndRead(shop);

  expect(shop.standIn.requests).toHaveLength(tries);
  expect(ledger.map(({ outcome }) => outcome)).toEqual(Array(tries).fill("free"));
  expect(digest).toMatchObject({ spend: { dayMicros: 0, calls: 0 }, fallbacks: [{ reason }] });
});

test.each(["sk-ant-wrong", "sk-ant-…"])(
  "the bad key %s is answered directly, costs nothing and is reported",
  async (key) => {
    const shop = await openShop({ claude: helpfulModel, environment: { ANTHROPIC_API_KEY: key } });
    expect((await askAndRead(shop)).digest).toMatchObject({
      spend: { dayMicros: 0 },
      fallbacks: [{ reason: "bad_key" }],
    });
  },
);

test.each([
  ["nothing listens", async () => `http://127.0.0.1:${await freePort()}`],
  [
    "the TLS handshake fails",
    async () => {
      const plain = await serveOnLoopback(() => {});
      onTestFinished(plain.close);
      return `https://127.0.0.1:${plain.port}`;
    },
  ],
])("a call that never connected costs nothing: %s", async (_, findAddress) => {
  const shop = await openShop({ claude: helpfulModel, environment: { ANTHROPIC_BASE_URL: await findAddress() } });

  const { ledger, digest } = await askAndRead(shop);

  expect(ledger).toMatchObject([{ outcome: "free" }, { outcome: "free" }]);
  expect(digest).toMatchObject({ spend: { dayMicros: 0, calls: 0 }, fallbacks: [{ reason: "api_down", turns: 1 }] });
});

test("a call that was sent and never answered costs its full hold", async () => {
  const silent = await serveOnLoopback((request) => request.socket.destroy());
  onTestFinished(silent.close);
  const shop = await openShop({ claude: helpfulModel, environment: { ANTHROPIC_BASE_URL: silent.url } });

  expect((await askAndRead(shop)).ledger).toMatchObject([{ outcome: "cut" }]);
});

test("an overload inside a stream is tried again, and the broken call costs its full hold", async () => {
  const shop = await openShop({ claude: [{ say: "He", fault: "error_event" }, { answer: { ask: "order" } }] });

  expect(modeOf(await shop.ask("where is my order"))).toBe("claude");
  expect((await shop.rows("ledger")).map(({ outcome }) => outcome).sort()).toEqual(["cut", "usage"]);
});

test.each(["claude-sonnet-5", "claude-opus-5", "claude-fable-5", "claude-haiku-4-5"])(
  "%s is asked in a way that leaves it room to answer",
  async (model) => {
    const shop = await openShop({ claude: [{ answer: { ask: "order" } }], config: { model, caps: { visitor: 2 } } });

    expect(modeOf(await shop.ask("where is my order"))).toBe("claude");
  },
);

test("an organization's key works once its workspace is named", async () => {
  const { environment } = await startStandIn([{ answer: { ask: "order" } }], { account: { workspace: "wrkspc_1" } });
  const without = await openShop({ environment });
  const named = await openShop({ environment: { ...environment, ANTHROPIC_WORKSPACE_ID: "wrkspc_1" } });

  expect((await askAndRead(without)).digest.fallbacks).toEqual([{ reason: "bad_workspace", turns: 1 }]);
  expect(modeOf(await named.ask("where is my order"))).toBe("claude");
});

test.each(["cut", "close", "hang", "no_final_usage"])("a stream that ends by %s costs its full hold", async (fault) => {
  const shop = await openShop({ claude: [{ say: "Here", fault }], timeoutMs: fault === "hang" ? 1000 : undefined });

  const { ledger, digest } = await askAndRead(shop);

  expect(ledger).toMatchObject([{ outcome: "cut", cost_micros: ledger[0].hold_micros }]);
  expect(digest.spend.dayMicros).toBeGreaterThan(shop.standIn.billedMicros);
  expect(digest.spend.callsAtFullHold).toBe(1);
});

test("a redirect is not followed, since that would be a call with no hold", async () => {
  const shop = await openShop({ claude: () => ({ status: 307, headers: { location: "/v1/messages" } }) });

  const { ledger } = await askAndRead(shop);

  expect(shop.standIn.requests).toHaveLength(1);
  expect(ledger).toMatchObject([{ outcome: "free" }]);
});

test("a retry has a hold of its own", async () => {
  const shop = await openShop({ claude: [{ status: 529 }, { answer: { ask: "order" } }] });
  expect(modeOf(await shop.ask("where is my order"))).toBe("claude");
  expect((await shop.rows("ledger")).map(({ outcome }) => outcome).sort()).toEqual(["free", "usage"]);
});

test.each([false, true])(
  "usage is counted once when the closing event has only the output count: %s",
  async (bareDelta) => {
    const usage = {
      input_tokens: 100,
      cache_creation_input_tokens: 800,
      cache_read_input_tokens: 1000,
      output_tokens: 40,
    };
    const shop = await openShop({ claude: [{ answer: { ask: "order" }, usage, bareDelta }] });
    await shop.ask("where is my order");
    expect((await shop.digest()).spend.dayMicros).toBe(10 + 100 + 10 + 20);
  },
);

test("when the shopper leaves mid-call, the call runs to its end and is settled at its usage", async () => {
  const { until, release } = heldBack();
  const shop = await openShop({ claude: [{ answer: { ask: "order" }, until }] });
  const leaving = new AbortController();
  await shop.post({ message: "where is my order" }, { signal: leaving.signal });
  await vi.waitUntil(() => shop.standIn.requests.length === 1, 10_000);

  leaving.abort();
  release();

  await vi.waitUntil(async () => (await shop.rows("turns"))[0].mode, 10_000);
  expect(await shop.rows("ledger")).toMatchObject([{ outcome: "usage", cost_micros: shop.standIn.billedMicros }]);
});

test("when a hold cannot be recorded, no call is made", async () => {
  const shop = await openShop({ claude: helpfulModel });
  await shop.state.db.schema.dropTable("ledger").execute();

  expect(kindsOf(await shop.ask("mugs"))).toEqual(["products"]);

  expect(shop.standIn.requests).toEqual([]);
  expect(await shop.rows("budgets")).toEqual([]);
});
