import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import Database from "better-sqlite3";
import { expect, test, vi } from "vitest";
import { InputError } from "../../server/errors.ts";
import { floorwalker, floorwalkerHere, serve, start } from "../support/cli.ts";
import { helpfulModel } from "../support/models.ts";
import { freePort } from "../support/ports.ts";
import { cardsOf, kindsOf, modeOf, STORE_FILES, shopperAt, tempFolder } from "../support/shop.ts";
import { heldBack, startStandIn } from "../support/stand-in.ts";

const jsonHere = async (args, environment) =>
  JSON.parse((await floorwalkerHere([...args, "--json"], environment)).stdout);

async function importedFolder() {
  const folder = tempFolder();
  await floorwalkerHere(["import", tempFolder(STORE_FILES), "--dir", folder]);
  return folder;
}

test("import, ask and digest work in an empty folder, with the key in its .env", async () => {
  const standIn = await startStandIn(helpfulModel);
  const dotEnv = Object.entries(standIn.environment).map(([name, value]) => `${name}=${value}`);
  const folder = tempFolder({ ".env": dotEnv.join("\n") });

  const imported = await floorwalker(["import", tempFolder(STORE_FILES), "--dir", folder]);
  const asked = await floorwalker(["ask", "harbor", "mug", "--dir", folder]);
  const parts = await jsonHere(["ask", "kayaks\u001b[2J", "--dir", folder]);
  const digest = await floorwalker(["digest", "--dir", folder]);

  expect(imported.stdout).toMatch(/feed\.json: 6 products, 8 variants\.\n.*4 orders; 1 with no email or phone/);
  expect(asked.stdout).toMatch(/Harbor Mug: from 12\.50 USD[\s\S]*Answered with Claude/);
  expect([kindsOf(parts), modeOf(parts)]).toEqual([["no_products"], "claude"]);
  const dollars = (Math.ceil(standIn.billedMicros / 100) / 10_000).toFixed(4);
  expect(digest.stdout).toMatch(new RegExp(`Last 30 days +\\$${dollars}`));
  expect(digest.stdout).toMatch(/Today +\$\S+ +of \$2\.00 \(<1%\)\n +This month +\$\S+ +of \$20\.00/);
  expect(digest.stdout).toContain("“kayaks[2J”");
  expect((await jsonHere(["digest", "--date", "2020-01-01", "--dir", folder])).spend).toMatchObject({
    dayMicros: 0,
    monthMicros: 0,
    last30DaysMicros: 0,
    calls: 0,
  });
});

test("a new export under another name says that the old one's products are still shown", async () => {
  const exports = tempFolder({ "products (1).csv": "Handle,Title,Price\nharbor-mug,Harbor Mug,9" });
  const { stdout } = await floorwalkerHere(["import", exports, "--dir", await importedFolder()]);
  expect(stdout).toContain("Shoppers still see 5 products from earlier imports.");
});

test("with no key, no other credential is used", async () => {
  const standIn = await startStandIn(helpfulModel);
  const { ANTHROPIC_API_KEY, ANTHROPIC_BASE_URL } = standIn.environment;
  const environment = { ANTHROPIC_AUTH_TOKEN: ANTHROPIC_API_KEY, ANTHROPIC_BASE_URL };
  expect(modeOf(await jsonHere(["ask", "mugs", "--dir", await importedFolder()], environment))).toBe("direct");
  expect(standIn.requests).toEqual([]);
});

test("a running server sees an import, and on SIGTERM finishes the turn in flight", async () => {
  const { until, release } = heldBack();
  const standIn = await startStandIn((body) => ({ ...helpfulModel(body), until }));
  const folder = tempFolder();
  const server = await serve(["--dir", folder], standIn.environment);
  expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
  await floorwalkerHere(["import", tempFolder(STORE_FILES), "--dir", folder]);

  const turn = shopperAt(server.url).ask("mugs");
  await vi.waitUntil(() => standIn.requests.length > 0, 10_000);
  const stopped = server.stop();
  await vi.waitUntil(
    () =>
      fetch(`${server.url}/healthz`).then(
        () => false,
        () => true,
      ),
    10_000,
  );
  release();

  expect(cardsOf(await turn)).toHaveLength(2);
  expect(await stopped).toBe(0);
  expect(server.output.stdout).toContain(`<script async src="${server.url}/widget.js"></script>`);
  expect(server.output.stderr).toMatch(/Nothing has been imported[\s\S]*No site may use the widget yet/);
});

test("serve takes its port from PORT unless the flag gives one, and lets other machines in only for a platform", async () => {
  const [fromPlatform, fromFile] = [await freePort(), await freePort()];
  const folder = () => tempFolder({ ".env": `PORT=${fromFile}` });
  const servers = await Promise.all([
    start(["--dir", folder()], { PORT: String(fromPlatform) }),
    start(["--dir", folder()], { PORT: undefined }),
    start(["--dir", folder(), "--port", "0"], { PORT: "not read" }),
  ]);
  // Linux gives all of 127/8 to this machine, and a server on 127.0.0.1 hears none of the rest.
  const isOpen = ({ url }) =>
    fetch(`${url.replace("127.0.0.1", "127.0.0.2")}/healthz`).then(
      () => true,
      () => false,
    );

  expect(servers.slice(0, 2).map(({ url }) => Number(new URL(url).port))).toEqual([fromPlatform, fromFile]);
  if (process.platform === "linux") expect(await Promise.all(servers.map(isOpen))).toEqual([true, false, false]);
  expect((await fetch(`${servers[0].url}/healthz`)).headers.get("keep-alive")).toBe("timeout=620");
});

test("SIGTERM waits for a call whose shopper has left, so that it is settled at its usage", async () => {
  const standIn = await startStandIn(() => ({ call: ["lookup_order", {}], until: pause(1000) }));
  const folder = tempFolder();
  const server = await serve(["--dir", folder], standIn.environment);
  const leaving = new AbortController();
  await shopperAt(server.url).post({ message: "where is my order" }, { signal: leaving.signal });
  await vi.waitUntil(() => standIn.requests.length > 0, 10_000);

  leaving.abort();
  await server.stop();

  const { spend } = await jsonHere(["digest", "--dir", folder]);
  expect(spend).toMatchObject({ last30DaysMicros: standIn.billedMicros, heldMicros: 0 });
});

test("several processes can open one empty folder at once, and agree on its secret", async () => {
  const folder = tempFolder();
  const exports = tempFolder(STORE_FILES);
  const runs = await Promise.all(
    [["import", exports], ["digest"], ["import", exports], ["digest"]].map((args) =>
      floorwalker([...args, "--dir", folder]),
    ),
  );
  // An import that has waited for the other shows its progress.
  const stderr = expect.stringMatching(/^$|^(?:Reading|Checking|Saving|Indexing) |only this instance/);
  expect(runs).toMatchObject(Array(4).fill({ code: 0, stderr }));
  expect(kindsOf(await jsonHere(["ask", "#1042 shopper@example.com", "--dir", folder]))).toEqual(["order"]);
  expect(readdirSync(folder).filter((name) => name.includes("secret"))).toEqual(["floorwalker.secret"]);
});

test("orders that were imported under another secret are pointed out", async () => {
  const { stderr } = await floorwalkerHere(["ask", "hi", "--dir", await importedFolder()], {
    FLOORWALKER_SECRET: "another",
  });
  expect(stderr).toContain("4 orders cannot be looked up");
});

test("a database from a later version is refused and left alone", async () => {
  const folder = await importedFolder();
  const database = new Database(join(folder, "store.sqlite"));
  database.exec("INSERT INTO kysely_migration VALUES ('999_later', '2099-01-01')");
  database.close();
  await expect(floorwalkerHere(["ask", "hi", "--dir", folder])).rejects.toThrow(
    /store\.sqlite .* a later version of Floorwalker/,
  );
});

test.each([
  ["import missing.csv", /^missing\.csv does not exist\. Nothing was imported\.\n$/],
  ["serve --port http", /A port is a number/],
])("a failure is one clear message and a non-zero exit: %s", async (line, message) => {
  const { code, stdout, stderr } = await floorwalker([...line.split(" "), "--dir", tempFolder(), "--json"]);
  expect([code, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(message);
});

test.each([
  [/^--date 2026-02-30 is not a day\./, ["digest", "--date", "2026-02-30"], {}],
  [/^The question is over 2000 characters\.$/, ["ask", "a".repeat(2001)], {}],
  [/^PORT is "http". A port is a number/, ["serve"], { ".env": "PORT=http" }],
  [
    /^No price is known for the model claude-next/,
    ["serve", "--port", "0"],
    { "floorwalker.yaml": "model: claude-next" },
  ],
  [/state\.sqlite could not be opened/, ["digest"], { "state.sqlite": "not a database, though long enough to be one" }],
  [/^DATABASE_URL must start with postgres/, ["digest"], { ".env": "DATABASE_URL=mysql://127.0.0.1/shop" }],
])("bad input is refused with its cause: %s", async (message, args, files) => {
  const running = floorwalkerHere([...args, "--dir", tempFolder(files)], { DATABASE_URL: undefined });
  await expect(running).rejects.toThrow(InputError);
  await expect(running).rejects.toThrow(message);
});

test.each(["import", "serve", "ask", "digest"])("%s --help gives its options and examples", async (name) => {
  const { command } = await import(`../../server/cli/${name}.ts`);
  let help = "";
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  expect(help).toMatch(new RegExp(`--dir[\\s\\S]*Examples:\\n +floorwalker ${name}`));
});

test("a command that is offered for pasting names its folder as one word to a shell", async () => {
  const target = join(tempFolder(), "Monday's $copy");

  const { stdout } = await floorwalkerHere(["backup", target, "--dir", await importedFolder()]);

  const [, folder] = /floorwalker serve --dir (.*)/.exec(stdout);
  expect(execFileSync("sh", ["-c", `printf %s ${folder}`], { encoding: "utf8" })).toBe(target);
});
