// Runs every check side by side. One that throws or hangs is a finding too, and stops no other.

import { statSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { openDesk } from "../desk/desk.ts";
import { errorMessage } from "../input-error.ts";
import { readConfig } from "../shop/config.ts";
import type { Config } from "../shop/config-schema.ts";
import { type Environment, readEnvironment } from "../shop/environment.ts";
import { openShop, type Shop } from "../shop/open.ts";
import { checkClaude } from "./claude.ts";
import { checkConfig } from "./config.ts";
import { checkMailSetup, checkOutbox } from "./desk.ts";
import { type CheckName, type CheckResult, type Finding, fault } from "./finding.ts";
import { checkOrders } from "./orders.ts";
import { redactSecrets } from "./secrets.ts";
import { checkProxy, checkServer } from "./server.ts";
import { checkSources } from "./sources.ts";
import { checkOrigins, fetchStorefront } from "./storefront.ts";
import { checkTag } from "./tag.ts";

const CHECK_TIMEOUT_MS = 15_000;
const NOTHING_ELSE = "Mend that, and run doctor again. Nothing else could be checked, and serve will not start.";

export async function runDoctorChecks(
  folder: string,
  inherited: Environment,
  timeoutMs = CHECK_TIMEOUT_MS,
): Promise<Finding[]> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    return [{ check: "config", ...fault(`There is no folder ${folder}.`, "Give --dir the store's folder.") }];
  }
  let environment: Environment;
  try {
    environment = readEnvironment(folder, inherited);
  } catch (error) {
    return [{ check: "config", ...fault(`.env cannot be read: ${errorMessage(error)}.`, NOTHING_ELSE) }];
  }
  const findings = await openAndCheck(folder, environment, timeoutMs);
  const clean = (text: string): string => redactSecrets(text, environment);
  return findings.map(({ text, fix, ...rest }) => ({ ...rest, text: clean(text), fix: fix && clean(fix) }));
}

async function openAndCheck(folder: string, environment: Environment, timeoutMs: number): Promise<Finding[]> {
  let config: Config | undefined;
  let shop: Shop;
  try {
    config = readConfig(folder);
    shop = await openShop(folder, config, environment);
  } catch (error) {
    return [{ check: config ? "database" : "config", ...fault(errorMessage(error), NOTHING_ELSE) }];
  }
  try {
    return await runChecks(shop, environment, timeoutMs);
  } finally {
    await shop.close();
  }
}

async function runChecks(shop: Shop, environment: Environment, timeoutMs: number): Promise<Finding[]> {
  const storefront = fetchStorefront(shop.config);
  const desk = openDesk(shop, environment);
  const server = checkServer(shop);
  const checks: [CheckName, () => CheckResult[] | Promise<CheckResult[]>][] = [
    ["config", () => checkConfig(shop)],
    ["claude", () => checkClaude(shop, environment)],
    ["sources", () => checkSources(shop, environment, timeoutMs * 0.9)],
    ["orders", () => checkOrders(shop)],
    ["origins", async () => checkOrigins(shop.config, await storefront)],
    ["server", () => server],
    // The request that checks the server goes through the proxy, and so gives the server a chance to notice it.
    ["proxy", () => server.then(() => checkProxy(shop))],
    ["mail", () => checkMailSetup(desk)],
    ["outbox", () => checkOutbox(desk)],
    ["tag", async () => checkTag(shop, await storefront)],
  ];
  const late = fault(
    `No answer came in ${timeoutMs / 1000} seconds.`,
    "Check that this machine's firewall lets it out.",
  );
  const deadline = pause(timeoutMs, [late], { ref: false });
  const findings = checks.map(async ([check, run]): Promise<Finding[]> => {
    try {
      return (await Promise.race([run(), deadline])).map((verdict) => ({ check, ...verdict }));
    } catch (error) {
      return [{ check, ...fault(errorMessage(error), "Mend that, and run doctor again.") }];
    }
  });
  return (await Promise.all(findings)).flat();
}
