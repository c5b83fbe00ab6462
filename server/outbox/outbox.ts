// Everything that leaves the server goes through one table, and is sent at least once. The outbox does not know what it
// carries: server/worker/ hands it a sender for each channel.

import type { Logger } from "pino";
import type { Dispatcher } from "undici";
import type { Environment } from "../config/read.ts";
import type { Hash } from "../config/secret.ts";
import type { LiveSettings } from "../db/settings.ts";
import type { State } from "../db/state.ts";
import type { OutboxRow } from "../db/state-tables/desk.ts";
import { createDispatcher } from "../network.ts";

const TIMEOUT_MS = 15_000;

export interface OutboxDeps extends Pick<LiveSettings, "config" | "settings" | "reloadSettings"> {
  state: State;
  hash: Hash;
  now(): number;
  log: Logger;
}

/** The mail server's address and Slack's are secrets, so nothing that the model can reach is handed an outbox. */
export interface Outbox extends OutboxDeps {
  /** The environment's, which come before those of the console. */
  smtpUrl: string | undefined;
  slackUrl: string | undefined;
  /** For webhooks. */
  dispatcher: Dispatcher;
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

export function openOutbox(deps: OutboxDeps, environment: Environment): Outbox {
  return {
    ...deps,
    smtpUrl: environment.SMTP_URL,
    slackUrl: environment.FLOORWALKER_SLACK_WEBHOOK,
    dispatcher: createDispatcher(environment),
    timeoutMs: TIMEOUT_MS,
    wake() {},
  };
}
