// This server as a shopper's browser reaches it, and the proxy in between.

import { allowedOrigins, type Config, isProxyImplied } from "../../config/schema.ts";
import type { StateDb } from "../../db/state.ts";
import { hasSeenUntrustedProxy } from "../../guards/visitor.ts";
import { isOnThisMachine } from "../../sources/crawl/addresses.ts";
import { openConnection } from "../../sources/crawl/connection.ts";
import type { Reply } from "../../sources/request.ts";
import { type CheckResult, fault, ok, warning } from "./result.ts";

const SET_PUBLIC_URL = "Serve it at an HTTPS address, and set publicUrl in floorwalker.yaml to that.";
const GIVE_ADDRESS = "Give the HTTPS address at which your host serves this console.";
const ONE_VISITOR = "all shoppers count as one visitor, and share one rate limit, one cap and one lockout";

/** `reachedAt` is the address that was given in the console, which counts when the file has none. */
export async function checkServer(config: Config, reachedAt?: string): Promise<CheckResult> {
  const { publicUrl = reachedAt, store } = config;
  const fixes = [SET_PUBLIC_URL, config.publicUrl ? undefined : GIVE_ADDRESS] as const;
  if (!publicUrl) {
    return warning(
      "This server has no public address yet, so the script tag and links may not work from elsewhere.",
      ...fixes,
    );
  }
  const address = publicUrl.replace(/\/$/, "");
  const [server, site] = [new URL(publicUrl), new URL(store.url ?? publicUrl)];
  if (isOnThisMachine(server) && !isOnThisMachine(site)) {
    return fault(`${address} is on this machine, where shoppers cannot reach it.`, ...fixes);
  }
  if (server.protocol === "http:" && site.protocol === "https:") {
    return fault(`Browsers will not load a script from ${address} into an HTTPS page.`, ...fixes);
  }
  return probeServer(address, allowedOrigins(config)[0]);
}

/** With no token, this request passes the guards that a question must pass, and is then refused in a known way. */
async function probeServer(address: string, origin: string | undefined): Promise<CheckResult> {
  const reply = await fetchOnce(`${address}/v1/conversation`, origin ? { origin } : {});
  const start = [
    "Start floorwalker serve, and check that publicUrl, its DNS and any proxy lead to its port.",
    "Check that this address, its DNS and any proxy lead to this server.",
  ] as const;
  if (reply instanceof Error) return fault(`${address} could not be reached: ${reply.message}.`, ...start);
  const body = reply.bytes.toString();
  if (body.includes("origin_not_allowed")) {
    return fault(
      `The running server refuses ${origin}.`,
      "Restart floorwalker serve, so that it reads the config again.",
    );
  }
  if (!/"code":"(?:unauthorized|rate_limited)"/.test(body)) {
    return fault(`${address} answered ${reply.status}, and not as Floorwalker does.`, ...start);
  }
  if (origin && reply.headers.get("access-control-allow-origin") !== origin) {
    const fix = "Have the proxy pass on Origin and Access-Control-Allow-Origin as they are, and add none of its own.";
    return fault(`Browsers on ${origin} would be refused the answers from ${address}.`, fix);
  }
  return ok(`${address} answers.`);
}

export async function checkProxy(config: Config, db: StateDb, now: number): Promise<CheckResult> {
  const { trustProxy } = config;
  const fix =
    "Set trustProxy in floorwalker.yaml to the number of proxies, usually 1, and have each send X-Forwarded-For.";
  if (trustProxy) return ok(`trustProxy is ${trustProxy}, so X-Forwarded-For tells shoppers apart.`);
  if (await hasSeenUntrustedProxy(db, now)) {
    return fault(
      `Requests come through a proxy while trustProxy is ${trustProxy ?? "not set"}, so ${ONE_VISITOR}.`,
      fix,
    );
  }
  if (isProxyImplied(config)) {
    return fault(`publicUrl is HTTPS, which takes a proxy, but trustProxy is 0, so ${ONE_VISITOR}.`, fix);
  }
  if (trustProxy === undefined) return ok("Shoppers are told apart, also behind a proxy on this machine or network.");
  return ok("No request has come through a proxy in the last day.");
}

const LIMITS = { timeoutMs: 6000, maxBytes: 20 * 2 ** 20 };

/** An address from the config. The failure is returned, since to doctor it is an answer like any other. */
export async function fetchOnce(address: string, headers?: Record<string, string>): Promise<Reply | Error> {
  const connection = openConnection(new URL(address));
  try {
    return await connection.get(new URL(address), { ...LIMITS, headers });
  } catch (error) {
    return error as Error;
  } finally {
    await connection.close();
  }
}
