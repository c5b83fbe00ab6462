// What is not set up, and would otherwise go wrong quietly. `serve` says it once, and starts all the same.

import { existsSync } from "node:fs";
import { founderChannels } from "../desk/outbox/queue.ts";
import { allowedOrigins } from "../http/guards.ts";
import type { Installation } from "../installation.ts";
import { stateFile } from "../state/open.ts";
import { recordWarnings } from "./warnings.ts";

export function servingWarnings({ shop, desk, environment }: Installation, isDemo: boolean): string[] {
  const { config, state, folder } = shop;
  const checks: [isWrong: boolean, advice: string][] = [
    [allowedOrigins(config).length === 0, "No site may use the widget yet. Set store.url in floorwalker.yaml."],
    [
      !config.store.contact,
      "Set store.contact in floorwalker.yaml, so that shoppers can also reach you outside the chat.",
    ],
    [
      !isDemo && founderChannels(desk).length === 0,
      "Cases and the digest reach you only in the console. Set SMTP_URL and digest.to, or FLOORWALKER_SLACK_WEBHOOK.",
    ],
    [
      state.isShared && !environment.FLOORWALKER_SECRET,
      "FLOORWALKER_SECRET is not set. Instances that share DATABASE_URL need the same one, or each counts its own visitors.",
    ],
    [
      state.isShared && existsSync(stateFile(folder)),
      "state.sqlite is not read while DATABASE_URL is set, so its spend counts against no cap. See floorwalker move-state --help.",
    ],
  ];
  // Sources in the config are about to be read, so an empty store is no fault yet.
  const ofRecords = recordWarnings(shop, { mayBeEmpty: Boolean(config.sources?.length) });
  return [...ofRecords, ...checks.filter(([isWrong]) => isWrong).map(([, advice]) => advice)];
}
