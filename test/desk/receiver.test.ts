// Runs the receiver that docs/desk.md prints.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readRefunds } from "../../server/desk/refunds/records.ts";
import { signRefund } from "../../server/desk/refunds/sign.ts";
import { openDeskShop } from "../support/desk.ts";
import { freePort } from "../support/ports.ts";
import { REFUND_SECRET } from "../support/receiver.ts";
import { tempFolder } from "../support/shop.ts";

const PAY = `
import { appendFileSync } from "node:fs";
export async function pay({ amount }) {
  if (amount === "2.00") return false;
  await new Promise((resolve) => setTimeout(resolve, 50));
  appendFileSync("payments", amount + " ");
  if (amount === "3.00") throw new Error("The line dropped after the money moved");
  return true;
}`;

async function start(folder, port) {
  const env = { PORT: port, FLOORWALKER_REFUND_SECRET: REFUND_SECRET };
  const child = spawn(process.execPath, ["receiver.mjs"], { cwd: folder, env, stdio: "ignore" });
  onTestFinished(() => child.kill("SIGKILL"));
  await expect.poll(async () => (await fetch(`http://127.0.0.1:${port}`)).status, { timeout: 20_000 }).toBe(400);
  return child;
}

test("the documented receiver pays once for each id, through a race, a restart and a failure halfway", async () => {
  const manual = readFileSync(new URL("../../docs/desk.md", import.meta.url), "utf8");
  const folder = tempFolder({ "receiver.mjs": /```js\n([^`]|`(?!``))+/.exec(manual)[0].slice(6), "pay.mjs": PAY });
  const modules = createRequire(import.meta.url)
    .resolve("standardwebhooks")
    .replace(/(?<=node_modules).standardwebhooks.*/, "");
  symlinkSync(modules, join(folder, "node_modules"));
  const port = await freePort();
  const first = await start(folder, port);
  const shop = await openDeskShop({ config: { refunds: { webhook: `http://127.0.0.1:${port}` } } });
  const { approve } = await shop.caseOn();
  await approve("1");
  const [approved] = await shop.rows("refunds");
  const { url, headers, body } = await signRefund(shop.desk, shop.state.db, approved);
  const post = async (text) => (await fetch(url, { method: "POST", headers, body: text })).status;

  expect(await post(body.replace("1.00", "9.00"))).toBe(401);
  expect(existsSync(join(folder, "payments"))).toBe(false);
  expect(await Promise.all([post(body), post(body), post(body)])).toContain(200);
  first.kill("SIGKILL");
  await once(first, "exit");
  await start(folder, port);
  await approve("2");
  await approve("3");
  for (let tries = 0; tries < 3; tries++) {
    await shop.deliver();
    shop.passMinutes(1);
  }

  expect(readFileSync(join(folder, "payments"), "utf8")).toBe("1.00 3.00 ");
  expect((await readRefunds(shop.state.db, {})).map(({ state }) => state)).toEqual(["paid", "void", "approved"]);
  expect((await shop.digest()).waiting.undelivered.first).toMatchObject([{ cause: "The receiver answered 409." }]);
});
