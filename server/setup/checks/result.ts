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
  | "outbox"
  | "tag";

export interface CheckResult {
  /** A fault is set up and broken. A warning is not set up yet, or could not be made sure of. */
  status: "ok" | "warning" | "fault";
  text: string;
  /** How to fix it. */
  fix?: string;
}

export interface Finding extends CheckResult {
  check: CheckName;
}

export function ok(text: string): CheckResult {
  return { status: "ok", text };
}

export function warning(text: string, fix: string): CheckResult {
  return { status: "warning", text, fix };
}

export function fault(text: string, fix: string): CheckResult {
  return { status: "fault", text, fix };
}
