import { APIError } from "@anthropic-ai/sdk/core/error";

export type ApiFailure = "bad_key" | "no_credit" | "spend_limit" | "rate_limited" | "bad_request" | "api_down";

export interface Failure {
  reason: ApiFailure;
  /** Only an HTTP error status shows that nothing was billed. A timeout or a cut stream may have been. */
  isFree: boolean;
  /** Set when one more try may work, soon enough for a waiting shopper. */
  retryInMs?: number;
}

const RETRY_PAUSE_MS = 250;
const MAX_RETRY_PAUSE_MS = 2000;

export function classifyError(error: unknown): Failure {
  if (!(error instanceof APIError) || error.status === undefined) return { reason: "api_down", isFree: false };
  const reason = failureReason(error);
  const askedMs = Number(error.headers?.get("retry-after") ?? 0) * 1000;
  const isPassing = reason === "api_down" || reason === "rate_limited";
  const mayRetry = isPassing && askedMs <= MAX_RETRY_PAUSE_MS && error.headers?.get("x-should-retry") !== "false";
  return { reason, isFree: true, retryInMs: mayRetry ? Math.max(askedMs, RETRY_PAUSE_MS) : undefined };
}

function failureReason({ status = 0, errorCode, message }: APIError): ApiFailure {
  if (status === 401 || status === 403) return "bad_key";
  // An empty balance and the owner's own limit both arrive as a 400.
  if (status === 402 || /credit balance/i.test(message)) return "no_credit";
  if (errorCode?.endsWith("spend_limit_reached") || /reached your specified/i.test(message)) return "spend_limit";
  if (status === 429) return "rate_limited";
  return status >= 500 || status === 408 ? "api_down" : "bad_request";
}
