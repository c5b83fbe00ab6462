// Why a call was not made or not answered, in the founder's words, for doctor, the console, the digest and the alerts.

import type { Unavailable } from "./call.ts";

const AT_ANTHROPIC = "in the Claude Console, at platform.claude.com";
const RAISE_THE_CAP = "Raise it in the console's settings, or in floorwalker.yaml if it is set there.";

export const REASONS: Record<Unavailable, { cause: string; fix: string }> = {
  day_cap: { cause: "The day's cap has no room for another call", fix: RAISE_THE_CAP },
  month_cap: { cause: "The month's cap has no room for another call", fix: RAISE_THE_CAP },
  visitor_cap: { cause: "A visitor's cap has no room for another call", fix: RAISE_THE_CAP },
  bad_key: {
    cause: "The API key was refused",
    fix: `It may be mistyped, revoked or expired. Make a new one ${AT_ANTHROPIC}, and enter the whole of it.`,
  },
  bad_workspace: {
    cause: "The API key needs the id of one of its workspaces",
    fix: `Copy the workspace's id ${AT_ANTHROPIC}, and enter it with the key or as ANTHROPIC_WORKSPACE_ID.`,
  },
  no_region: {
    cause: "The key's workspace requires a region for inference",
    fix: `Give the workspace a default inference geo ${AT_ANTHROPIC}.`,
  },
  no_such_model: { cause: "The API has no such model for this key", fix: "Choose a current model." },
  no_credit: { cause: "The Anthropic account has no credit", fix: `Add credit ${AT_ANTHROPIC}.` },
  spend_limit: { cause: "The Anthropic account has reached its own spend limit", fix: `Raise it ${AT_ANTHROPIC}.` },
  rate_limited: { cause: "The API is limiting this key's rate", fix: "If it lasts, see what else uses the key." },
  bad_request: { cause: "The API refused the request", fix: "Check the model, and unset any ANTHROPIC_BASE_URL." },
  api_down: {
    cause: "The API failed or could not be reached",
    fix: "If it lasts, check this server's connection, and any HTTPS_PROXY or ANTHROPIC_BASE_URL.",
  },
  ledger_down: { cause: "The ledger could not be written", fix: "Check the database and the free disk space." },
};

export function isUnavailable(reason: string | null): reason is Unavailable {
  return reason !== null && Object.hasOwn(REASONS, reason);
}
