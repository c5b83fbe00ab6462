export type CheckName =
  | "config"
  | "database"
  | "claude"
  | "embeddings"
  | "sources"
  | "orders"
  | "origins"
  | "server"
  | "proxy"
  | "mail"
  | "slack"
  | "outbox"
  | "tag";

export interface CheckResult {
  /** A fault is set up and broken. A warning is not set up yet, or could not be made sure of. */
  status: "ok" | "warning" | "fault";
  text: string;
  /** How to fix it. */
  fix?: string;
  /** The same for a merchant with no terminal, where the console can do it. */
  consoleFix?: string;
}

/** In a list, false stands for a check that had nothing to say. */
export type CheckResults = (CheckResult | false)[];

export interface Finding extends CheckResult {
  check: CheckName;
}

export function ok(text: string): CheckResult {
  return { status: "ok", text };
}

export function warning(text: string, fix: string, consoleFix?: string): CheckResult {
  return { status: "warning", text, fix, consoleFix };
}

export function fault(text: string, fix: string, consoleFix?: string): CheckResult {
  return { status: "fault", text, fix, consoleFix };
}
