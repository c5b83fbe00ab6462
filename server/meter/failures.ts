// What a failed call means: whether it was billed, whether to try again, and when to stop trying.

import { APIError } from "@anthropic-ai/sdk/core/error";

const RETRY_PAUSE_MS = 250;
const MAX_RETRY_PAUSE_MS = 2000;
const FAILURES_TO_OPEN = 5;
const FIRST_PAUSE_MS = 30_000;
const LONGEST_PAUSE_MS = 10 * 60_000;

export type ApiFailure =
  | "bad_key"
  | "bad_workspace"
  | "no_region"
  | "no_such_model"
  | "no_credit"
  | "spend_limit"
  | "rate_limited"
  | "bad_request"
  | "api_down";

export interface Failure {
  reason: ApiFailure;
  /** It was never sent, or got an HTTP error status. A timeout or a cut stream may have been billed. */
  isFree: boolean;
  /** Set when one more try may work, soon enough for a waiting shopper. */
  retryInMs?: number;
}

export function classifyError(error: unknown, wasSent: boolean): Failure {
  if (!wasSent) return { reason: "api_down", isFree: true, retryInMs: RETRY_PAUSE_MS };
  if (!(error instanceof APIError)) return { reason: "api_down", isFree: false };
  if (error.status === undefined) {
    // These are a 529 and a 500 that came inside a stream, after its 200.
    const mayRetry = error.type === "overloaded_error" || error.type === "api_error";
    return { reason: "api_down", isFree: false, retryInMs: mayRetry ? RETRY_PAUSE_MS : undefined };
  }
  const reason = failureReason(error);
  const askedMs = Number(error.headers?.get("retry-after") ?? 0) * 1000;
  const isTemporary = reason === "api_down" || reason === "rate_limited";
  const mayRetry = isTemporary && askedMs <= MAX_RETRY_PAUSE_MS && error.headers?.get("x-should-retry") !== "false";
  return { reason, isFree: true, retryInMs: mayRetry ? Math.max(askedMs, RETRY_PAUSE_MS) : undefined };
}

function failureReason({ status = 0, errorCode, message }: APIError): ApiFailure {
  // Several faults of the account arrive as a 400, and only some of them have a code.
  if (status === 402 || /credit balance/i.test(message)) return "no_credit";
  if (errorCode?.endsWith("spend_limit_reached") || /reached your specified/i.test(message)) return "spend_limit";
  if (errorCode === "inference_geo_required") return "no_region";
  if (/workspace[-_ ]id/i.test(message)) return "bad_workspace";
  if (status === 401 || status === 403) return "bad_key";
  if (status === 404) return "no_such_model";
  if (status === 429) return "rate_limited";
  return status >= 500 || status === 408 ? "api_down" : "bad_request";
}

/** Stops calling an API that keeps failing. A call that breaks off costs its full hold, and keeps a shopper waiting. */
export class CircuitBreaker {
  #failures = 0;
  #lastFailure: ApiFailure = "api_down";
  #pauseMs = FIRST_PAUSE_MS;
  #nextTrialAt = 0;

  /** Why no call may be made now, if so. Once open, it lets one trial through after each pause. */
  blockedReason(now: number): ApiFailure | undefined {
    if (this.#failures < FAILURES_TO_OPEN) return undefined;
    if (now < this.#nextTrialAt) return this.#lastFailure;
    this.#pauseMs = Math.min(this.#pauseMs * 2, LONGEST_PAUSE_MS);
    this.#nextTrialAt = now + this.#pauseMs;
    return undefined;
  }

  recordSuccess(): void {
    this.#failures = 0;
  }

  /** True when this failure opens it. */
  recordFailure(reason: ApiFailure, now: number): boolean {
    // One shopper's odd request must not switch Claude off for everyone.
    if (reason === "bad_request") return false;
    this.#lastFailure = reason;
    if (++this.#failures !== FAILURES_TO_OPEN) return false;
    this.#pauseMs = FIRST_PAUSE_MS;
    this.#nextTrialAt = now + FIRST_PAUSE_MS;
    return true;
  }
}
