// Everything that leaves the server goes through one table, and is sent at least once. The outbox does not know what it
// carries: server/worker/ hands it a sender for each channel.

import type { Logger } from "pino";
import type { Environment } from "../config/read.ts";
import type { Config } from "../config/schema.ts";
import type { Hash } from "../config/secret.ts";
import type { Settings } from "../db/settings.ts";
import type { State } from "../db/state.ts";
import type { OutboxRow } from "../db/state-tables/desk.ts";

const TIMEOUT_MS = 15_000;

/** The mail server's address and Slack's are secrets, so nothing that the model can reach is handed an outbox. */
export interface Outbox {
  state: State;
  config(): Config;
  settings(): Settings;
  reloadSettings(): Promise<void>;
  hash: Hash;
  now(): number;
  log: Logger;
  /** The environment's, which come before those of the console. */
  smtpUrl: string | undefined;
  slackUrl: string | undefined;
  /** How long a mail server or a webhook's receiver may stay silent. */
  timeoutMs: number;
  /** Says that there is something new to send. A running worker replaces it, to deliver at once. */
  wake(): void;
}

export type Channel = OutboxRow["channel"];

export interface Message {
  subject: string;
  text: string;
  html?: string;
  /** What a chat channel gets in place of `text`. */
  brief?: string;
}

/** How one try at delivery ended. */
export type DeliveryResult =
  | { kind: "done" }
  /** `refused` is final. `unreachable` is about the server, so the rows behind this one would fare no better. */
  | { kind: "refused" | "deferred" | "unreachable"; cause: string };

type OutboxDeps = Pick<Outbox, "state" | "config" | "settings" | "reloadSettings" | "hash" | "now" | "log">;

export function openOutbox(
  { state, config, settings, reloadSettings, hash, now, log }: OutboxDeps,
  environment: Environment,
): Outbox {
  return {
    state,
    config,
    settings,
    reloadSettings,
    hash,
    now,
    log,
    smtpUrl: environment.SMTP_URL,
    slackUrl: environment.FLOORWALKER_SLACK_WEBHOOK,
    timeoutMs: TIMEOUT_MS,
    wake() {},
  };
}
