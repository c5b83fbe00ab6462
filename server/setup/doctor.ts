// Runs every check side by side. One that throws or hangs is a finding too, and stops no other.

import { statSync } from "node:fs";
import { unescape as percentDecoded } from "node:querystring";
import { setTimeout as pause } from "node:timers/promises";
import { setGlobalDispatcher } from "undici";
import { type Environment, readConfig, readEnvironment } from "../config/read.ts";
import type { Config } from "../config/schema.ts";
import { openDesk } from "../desk/desk.ts";
import { errorMessage } from "../errors.ts";
import { createDispatcher } from "../network.ts";
import type { Advice } from "../sources/advice.ts";
import { checkClaude } from "./checks/claude.ts";
import { checkEmbeddings, describeEmbeddings } from "./checks/embeddings.ts";
import { checkMailSetup, checkOutbox, checkSlack } from "./checks/outbox.ts";
import { checkDetails, checkFiles, checkOrders, checkSources } from "./checks/records.ts";
import { type CheckName, type CheckResult, type CheckResults, type Finding, fault } from "./checks/result.ts";
import { checkProxy, checkServer } from "./checks/server.ts";
import { checkOrigins, checkTag, fetchStorefront } from "./checks/storefront.ts";
import { type Resources, type Services, withResources } from "./services.ts";

const CHECK_TIMEOUT_MS = 15_000;
const CONSOLE_TIMEOUT_MS = 10_000;
const NOTHING_ELSE = "Fix that, and run doctor again. Nothing else could be checked, and serve will not start.";
const FIREWALL = "Check that this machine's firewall lets it out.";
const SECRET_NAMES = /KEY|SECRET|TOKEN|PASSWORD|WEBHOOK/;
/** Taking out anything shorter would blank out parts of ordinary words. */
const MIN_SECRET_LENGTH = 6;

type Check = () => CheckResult | CheckResults | Promise<CheckResult | CheckResults>;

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
  return findings.map(({ consoleFix: _, ...finding }) => redactFinding(finding, environment));
}

async function openAndCheck(path: string, environment: Environment, timeoutMs: number): Promise<Finding[]> {
  let config: Config | undefined;
  try {
    setGlobalDispatcher(createDispatcher(environment));
    config = readConfig(path);
    return await withResources({ path, config, environment }, (resources) =>
      runChecks(resources, environment, timeoutMs),
    );
  } catch (error) {
    return [{ check: config ? "database" : "config", ...fault(errorMessage(error), NOTHING_ELSE) }];
  }
}

/** For the console, whose server is running. `advice` is its own wording of what to do about a source. */
export async function runGoingLiveChecks(services: Services, advice: Advice): Promise<Finding[]> {
  const findings = await runChecks(services, services.environment, CONSOLE_TIMEOUT_MS, advice);
  return findings.map((finding) => redactFinding(finding, services.environment));
}

async function runChecks(
  resources: Resources,
  environment: Environment,
  timeoutMs: number,
  consoleAdvice?: Advice,
): Promise<Finding[]> {
  const { folder, store, state, embeddings, hash, now } = resources;
  const config = resources.config();
  const storefront = fetchStorefront(config);
  const desk = openDesk(resources, environment);
  const server = checkServer(config, resources.settings().reachedAt);
  // These give up first, so that they can say what they were waiting for.
  const waitMs = timeoutMs * 0.9;
  const checks: [CheckName, Check][] = [
    ["config", () => [...(consoleAdvice ? [] : checkFiles(folder)), ...checkDetails(config, store)]],
    ["claude", () => checkClaude(resources, environment)],
    ["embeddings", () => (consoleAdvice ? describeEmbeddings(embeddings.status) : checkEmbeddings(embeddings, waitMs))],
    ["sources", () => checkSources(resources, environment, waitMs, consoleAdvice)],
    ["orders", () => checkOrders(config, store, hash)],
    ["origins", async () => checkOrigins(config, await storefront)],
    ["server", () => server],
    // The request that checks the server goes through the proxy, and so gives the server a chance to notice it.
    ["proxy", () => server.then(() => checkProxy(config, state.db, now()))],
    ["mail", () => checkMailSetup(desk.outbox)],
    ["slack", () => checkSlack(desk.outbox)],
    ["outbox", () => checkOutbox(desk)],
    ["tag", async () => checkTag(config, state.db, await storefront)],
  ];
  const deadline = pause(timeoutMs, fault(`No answer came in ${timeoutMs / 1000} seconds.`, FIREWALL), { ref: false });
  const findings = checks.map(async ([check, run]): Promise<Finding[]> => {
    try {
      const results = [await Promise.race([run(), deadline])].flat();
      return results.flatMap((result) => (result ? { check, ...result } : []));
    } catch (error) {
      return [{ check, ...fault(errorMessage(error), "Fix that, and check again.") }];
    }
  });
  return (await Promise.all(findings)).flat();
}

function redactFinding({ text, fix, ...rest }: Finding, environment: Environment): Finding {
  return { ...rest, text: redactSecrets(text, environment), fix: fix && redactSecrets(fix, environment) };
}

/** Doctor's output gets pasted into tickets, and a server's error can repeat the credential that it refused. */
function redactSecrets(text: string, environment: Environment): string {
  const secrets = Object.entries(environment).flatMap(([name, value = ""]) => {
    const password = /^[\w+]+:\/\/[^:/]*:(.+)@/.exec(value)?.[1] ?? "";
    return [SECRET_NAMES.test(name) ? value : "", password, percentDecoded(password)];
  });
  return secrets
    .filter((secret) => secret.length >= MIN_SECRET_LENGTH)
    .sort((one, other) => other.length - one.length)
    .reduce((cleaned, secret) => cleaned.replaceAll(secret, "[secret]"), text);
}
