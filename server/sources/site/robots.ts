// robots.txt, as RFC 9309 has it: a missing file allows everything, and one that cannot be read allows nothing.

import robotsParser from "robots-parser";
import { decodeText } from "../../decode.ts";
import { NoReply, type Reply, ROBOT_NAME } from "../request.ts";

export interface Robots {
  allows(url: URL): boolean;
  delayMs: number;
  sitemaps: string[];
}

/** The least that the RFC asks a crawler to read. */
const MAX_RULE_BYTES = 500 * 1024;

export async function readRobots(origin: string, get: (url: URL) => Promise<Reply>): Promise<Robots> {
  const address = new URL("/robots.txt", origin);
  const rules = robotsParser(address.href, await rulesAt(address, get));
  return {
    allows: (url) => rules.isAllowed(url.href, ROBOT_NAME) === true,
    delayMs: (rules.getCrawlDelay(ROBOT_NAME) ?? 0) * 1000,
    sitemaps: rules.getSitemaps(),
  };
}

async function rulesAt(address: URL, get: (url: URL) => Promise<Reply>): Promise<string> {
  try {
    const { status, bytes } = await get(address);
    if (status >= 500) throw new NoReply("failed", `its robots.txt answered ${status}, so no page may be read`);
    return status === 200 ? decodeText(bytes.subarray(0, MAX_RULE_BYTES)) : "";
  } catch (error) {
    if (error instanceof NoReply && error.kind === "off_site") return "";
    throw error;
  }
}
