// One JSON object a line, on standard error: standard output is kept for a command's own result.

import { type Logger, pino } from "pino";
import { InputError } from "./errors.ts";

const LEVELS = ["debug", "info", "warn", "error", "silent"];
const EMAIL = /[^\s<>"'@:/]+@[^\s<>"'@]+\.[a-z]{2,}/gi;

export function openLog(level = "info"): Logger {
  if (!LEVELS.includes(level)) {
    throw new InputError("bad_log_level", `FLOORWALKER_LOG is "${level}". Set it to one of ${LEVELS.join(", ")}.`);
  }
  return pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      // No call passes a shopper's words or address, but a mail server's error may quote a recipient.
      serializers: { cause: (cause) => String(cause).replace(EMAIL, "[email]") },
    },
    process.stderr,
  );
}
