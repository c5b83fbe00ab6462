// Doctor's output gets pasted into mail and tickets, and a server's error can repeat the credential that it refused.

import { unescape as percentDecoded } from "node:querystring";
import type { Environment } from "../shop/environment.ts";

const SECRET_NAMES = /KEY|SECRET|TOKEN|PASSWORD|WEBHOOK/;
/** Taking out anything shorter would riddle ordinary words. */
const MIN_SECRET_LENGTH = 6;

export function redactSecrets(text: string, environment: Environment): string {
  const secrets = Object.entries(environment).flatMap(([name, value = ""]) => {
    const password = /^[\w+]+:\/\/[^:/]*:(.+)@/.exec(value)?.[1] ?? "";
    return [SECRET_NAMES.test(name) ? value : "", password, percentDecoded(password)];
  });
  return secrets
    .filter((secret) => secret.length >= MIN_SECRET_LENGTH)
    .sort((one, other) => other.length - one.length)
    .reduce((cleaned, secret) => cleaned.replaceAll(secret, "[secret]"), text);
}
