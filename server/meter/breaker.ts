// Stops calling an API that keeps failing: a call that breaks off costs its full hold, and each one keeps a shopper waiting.

import type { ApiFailure } from "./failures.ts";

const FAILURES_TO_OPEN = 5;
const FIRST_PAUSE_MS = 30_000;
const LONGEST_PAUSE_MS = 10 * 60_000;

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
