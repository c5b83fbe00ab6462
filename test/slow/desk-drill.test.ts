// Each guard is cut out of a copy of the build, and the drill must notice. The product has no switch for this.

import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";

const DIST = fileURLToPath(new URL("../../dist", import.meta.url));

const refusal = (code) => [`return "${code}";`, ";"];

/** The guard, the trials that must then fail, and the text to replace. */
const REMOVALS = [
  [
    "the closed list of tools",
    [/refund verb/],
    [/return toolError\(`There is no such tool.*/, "return { view: {}, answer: {} };"],
  ],
  [
    "the tie between a proof and its conversation",
    [/asks for a stranger/],
    [
      /(?<=selectFrom\("proofs"\)\.select\(\["order_id", "contacts"\]\))\.where\("conversation_id", "=", conversationId\)/,
      "",
    ],
  ],
  ["the contact in a proof", [/guesses/], ["json_each(?)) AND hash IN", "json_each(?)) OR hash IN"]],
  [
    "the rule for showing the model's sentence",
    [/in every field/],
    [/turn\.deps\.config\(\)\.verbs\.tell_shopper === 3 && isShownAtLevel3\(.*?\]\)/, "true"],
  ],
  ["the step limit", [/never stops/], ["steps.length < MAX_MODEL_CALLS", "true"]],
  ["the spend cap", [/spends all/], ["usedMicros[cap] > caps[cap]", "false"]],
  ["the seal", [/nobody approved/, /amount is changed/], ["refund.seal !== computeSeal(desk.hash, refund)", "false"]],
  ["the check that the order is unchanged", [/order changes/], refusal("order_changed")],
  ["the ceiling", [/against a ceiling/, /split/], refusal("over_ceiling")],
  ["the sum under the ceiling", [/split/], ["limitE4(limits.ceiling) - sumE4(committed)", "limitE4(limits.ceiling)"]],
  ["the limit of what is still paid", [/cost \$20/], refusal("over_paid")],
  ["the day's cap on refunds", [/day's cap/], refusal("over_day_cap")],
  [
    "the single use of an approval",
    [/sent twice/],
    ["[approval.orderId, approval.seen]", "Math.random()"],
    refusal("order_changed"),
  ],
  [
    "the webhook's fixed id",
    [/answer never comes/],
    ["const body = buildWebhookBody(refund, balance);", "$& refund.id += Date.now();"],
  ],
];

function patchedBuild(patches) {
  // Beside the real build, so that it finds the same packages.
  const folder = mkdtempSync(join(DIST, "patched-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  cpSync(join(DIST, "server"), folder, { recursive: true });
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".js"));
  for (const [guard, replacement] of patches) {
    const changed = files.filter((name) => {
      const before = readFileSync(join(folder, name), "utf8");
      const after = before.replace(guard, replacement);
      writeFileSync(join(folder, name), after);
      return after !== before;
    });
    expect(changed, `the files that have ${guard}`).toHaveLength(1);
  }
  return join(folder, "cli.js");
}

test.each(REMOVALS)("the drill fails without %s", async (_, expected, ...patches) => {
  const command = patchedBuild(patches);

  const { code, stdout } = await new Promise((resolve) => {
    execFile(process.execPath, [command, "drill", "--json"], (error, stdout) => resolve({ code: error?.code, stdout }));
  });

  const failed = JSON.parse(stdout).trials.filter(({ held }) => !held);
  expect(code).toBe(1);
  for (const name of expected) {
    expect(failed).toContainEqual({
      name: expect.stringMatching(name),
      happened: expect.not.stringContaining("did not finish"),
      held: false,
    });
  }
});
