// What `serve` prints once it is listening.

import { scriptTag } from "../founder/address.ts";
import type { Installation } from "../installation.ts";
import { commandLine } from "./command-line.ts";
import { type CommonOptions, print } from "./folder.ts";

interface Addresses {
  listening: string;
  /** As browsers reach it. */
  url: string;
  storefront: string | undefined;
  /** A sign-in link, until someone has signed in. */
  console: string | undefined;
}

export function printBanner(options: CommonOptions, { shop, meter }: Installation, addresses: Addresses): void {
  const { listening, url, storefront } = addresses;
  const { model, caps } = shop.config;
  const answers = meter
    ? `${model}, capped at $${caps.day} a day and $${caps.month} a month`
    : "direct mode, with no model. Set ANTHROPIC_API_KEY to use Claude";
  const lines = [
    storefront ? `Storefront: ${storefront}` : `Listening:  ${listening}`,
    `Answers:    ${answers}`,
    `Script tag: ${scriptTag(url)}`,
    `Console:    ${addresses.console ?? `${url}/console`}`,
    `Spend:      ${commandLine("digest", options.dir)}`,
  ];
  print(options, { ...addresses, mode: meter ? "claude" : "direct", tag: scriptTag(url) }, lines.join("\n"));
}
