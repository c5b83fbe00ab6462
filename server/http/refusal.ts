import { HTTPException } from "hono/http-exception";

const STATUSES = {
  bad_json: 400,
  bad_request: 400,
  message_too_long: 400,
  unauthorized: 401,
  origin_not_allowed: 403,
  switched_off: 403,
  not_found: 404,
  body_too_large: 413,
  rate_limited: 429,
} as const;

export type RefusalCode = keyof typeof STATUSES;

/** Thrown by a guard or a route, before any stream opens. docs/http-api.md lists the codes. */
export class Refusal extends HTTPException {
  readonly code: RefusalCode;

  constructor(code: RefusalCode, message: string) {
    super(STATUSES[code], { message });
    this.code = code;
  }
}
