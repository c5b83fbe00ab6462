// The secrets that were entered in the console and are in use, by name only, and which of them must be entered again.

import { findVariables, isConnector, nameConnector } from "../config/connectors.ts";
import type { Environment } from "../config/read.ts";
import { explainLoss } from "../config/sealing.ts";
import type { Hash } from "../config/secret.ts";
import type { LiveSettings } from "../db/settings.ts";
import { joinWords } from "../format.ts";
import { findClaudeVariables } from "../meter/meter.ts";

type SecretDeps = Pick<LiveSettings, "config" | "settings"> & { hash: Hash };

interface StoredSecret {
  name: string;
  /** Why it must be entered again, if it must. */
  loss?: string;
}

export function listStoredSecrets({ config, settings, hash }: SecretDeps, environment: Environment): StoredSecret[] {
  const { claude, smtp, slack } = settings();
  const connectors = (config().sources ?? []).filter(isConnector).filter((one) => !findVariables(one, environment));
  const sealedByName = {
    "the Claude key": findClaudeVariables(environment).hasKey ? undefined : claude?.sealed,
    "the mail password": environment.SMTP_URL ? undefined : smtp?.sealed,
    "the Slack address": environment.FLOORWALKER_SLACK_WEBHOOK ? undefined : slack?.sealed,
    ...Object.fromEntries(connectors.map((entry) => [`the credentials of ${nameConnector(entry)}`, entry.sealed])),
  };
  return Object.entries(sealedByName)
    .filter(([, sealed]) => sealed !== undefined)
    .map(([name, sealed]) => ({ name, loss: explainLoss(hash, sealed) }));
}

/** One sentence, or none if nothing was lost. */
export function describeLostSecrets(deps: SecretDeps, environment: Environment): string | undefined {
  const lost = listStoredSecrets(deps, environment).filter(({ loss }) => loss);
  return lost[0] && `Enter ${joinWords(lost.map(({ name }) => name))} again in the console, because ${lost[0].loss}.`;
}
