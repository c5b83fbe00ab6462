import type { Environment } from "../shop/environment.ts";
import type { Shop } from "../shop/open.ts";
import type { StateDb } from "../state/open.ts";

/** The shop, with the secrets that lead out of it. Nothing that the model can reach is handed a desk. */
export interface Desk {
  shop: Shop;
  smtpUrl: string | undefined;
  slackUrl: string | undefined;
  refundSecret: string | undefined;
  /** How long a mail server or a webhook's receiver may stay silent. */
  timeoutMs: number;
  /** Says that the outbox has something new. `serve` then delivers it at once. */
  wake(): void;
}

/** Runs inside the transaction of a founder's action, and only if the action happens. The audit log is written so. */
export type AuditHook = (transaction: StateDb) => Promise<void>;

export function openDesk(shop: Shop, environment: Environment): Desk {
  return {
    shop,
    smtpUrl: environment.SMTP_URL,
    slackUrl: environment.FLOORWALKER_SLACK_WEBHOOK,
    refundSecret: environment.FLOORWALKER_REFUND_SECRET,
    timeoutMs: 15_000,
    wake() {},
  };
}
