// Direct-mode turns a second on 10,000 products, against a bare Hono event stream. Both are processes of their own.

import { join } from "node:path";
import autocannon from "autocannon";
import { Hono } from "hono";
import { streamSSE } from "hono/streaming";
import { listen } from "../server/http/listen.ts";
import { DEMO_FOLDER } from "../server/package.ts";
import { inventedProducts, writeFeed } from "./support/catalog.ts";
import { median } from "./support/report.ts";
import { scratchFolder, serve, shopWith, start } from "./support/stage.ts";

const PRODUCTS = 10_000;
const ROUNDS = 5;
const LOAD = { connections: 16, duration: 3 };
const OTHER_QUESTIONS = ["how long do I have to return it?", "where is my order?", "do you ship to Canada?"];

/** Three searches, each for two words of a title, to one question of policy or an order. */
function messages(): string[] {
  const titles = [...inventedProducts(PRODUCTS)].map(({ title }) => title.split(" "));
  const searches = titles.flatMap((words) => [words.slice(0, 2).join(" "), words.slice(-2).join(" ")]);
  return searches.map((search, index) =>
    index % 4 === 3 ? (OTHER_QUESTIONS[index % OTHER_QUESTIONS.length] as string) : search,
  );
}

/** Each connection of each round has searches of its own, so that a cache of answers would gain little. */
function sharesOf(asked: string[], count: number): string[][] {
  const size = Math.floor(asked.length / count);
  return Array.from({ length: count }, (_, index) => asked.slice(index * size, (index + 1) * size));
}

async function serveBare(): Promise<void> {
  const app = new Hono().post("/v1/ask", async (c) => {
    const { message } = await c.req.json();
    return streamSSE(c, async (stream) => {
      for (const type of ["conversation", "status", "products", "done"]) {
        await stream.writeSSE({ data: JSON.stringify({ type, message }) });
      }
    });
  });
  console.log((await listen(app, "127.0.0.1", 0)).url);
}

/** Each request is a new conversation's first turn, which writes the most. */
async function turnsASecond(url: string, asked: string[]): Promise<number> {
  const headers = { "content-type": "application/json" };
  const requestFor = (message: string): autocannon.Request => ({
    method: "POST",
    headers,
    body: JSON.stringify({ message }),
  });
  const shares = sharesOf(asked, LOAD.connections);
  const setupClient = (client: autocannon.Client): void => client.setRequests((shares.pop() ?? []).map(requestFor));
  const isWhole = (body: unknown): boolean => String(body).includes('"done"') && !String(body).includes('"failed"');
  const result = await autocannon({ url: `${url}/v1/ask`, ...LOAD, setupClient, verifyBody: isWhole });
  if (result.errors + result.non2xx + result.mismatches > 0) throw new Error(`${url} failed some requests`);
  return result.requests.total / result.duration;
}

async function compare(): Promise<void> {
  const feed = writeFeed(join(scratchFolder(), "feed.json"), PRODUCTS);
  const ours = await serve(await shopWith([feed, join(DEMO_FOLDER, "exports", "pages")]));
  const bare = await start([process.argv[1] as string, "bare"]);
  const rounds: { ours: number; bare: number }[] = [];
  for (const asked of sharesOf(messages(), ROUNDS + 1)) {
    rounds.push({ ours: await turnsASecond(ours.url, asked), bare: await turnsASecond(bare.url, asked) });
  }

  const warm = rounds.slice(1);
  const share = median(warm.map((round) => round.ours / round.bare));
  const rates = (["ours", "bare"] as const).map((side) => median(warm.map((round) => round[side])).toFixed(0));
  console.log(
    `Direct-mode turns a second, as a share of a bare stream's: ${(share * 100).toFixed(1)}% (${rates.join(" and ")})`,
  );
  process.exit();
}

await (process.argv[2] === "bare" ? serveBare() : compare());
