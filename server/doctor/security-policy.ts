// Whether a page's Content-Security-Policy would let it load the chat, and let the chat reach this server.

import { type CheckResult, warning } from "./finding.ts";

/** For the script and for its requests. Of each list, a browser obeys the first directive that a policy has. */
const GOVERNING = [
  ["script-src-elem", "script-src", "default-src"],
  ["connect-src", "default-src"],
];

export function checkSecurityPolicy(header: string, server: URL, pageOrigin: string): CheckResult[] {
  // A comma parts whole policies, and each of them must allow it.
  const policies = header.toLowerCase().split(",");
  const blocking = new Set(policies.flatMap((policy) => findBlockingDirectives(policy, server, pageOrigin)));
  if (blocking.size === 0) return [];
  const fix = `Add ${server.origin} to ${[...blocking].join(" and ")}. docs/embedding.md lists what the chat needs.`;
  return [warning("The page's content security policy does not name this server.", fix)];
}

/** The directives to add the server to. That is never default-src, which would allow it more than it needs. */
function findBlockingDirectives(policy: string, server: URL, pageOrigin: string): string[] {
  const directives = policy.split(";").map((directive) => directive.trim().split(/\s+/));
  return GOVERNING.flatMap((names) => {
    const [name, ...sources] = names.flatMap((one) => directives.filter(([first]) => first === one))[0] ?? [];
    if (!name || sources.some((source) => allows(source, server, pageOrigin))) return [];
    return name === "default-src" ? names.slice(-2, -1) : name;
  });
}

function allows(source: string, server: URL, pageOrigin: string): boolean {
  if (source === "'self'") return server.origin === pageOrigin;
  // The tag may carry the nonce, or be added by a script that does.
  if (source === server.protocol || /^'(?:strict-dynamic'|nonce-)/.test(source)) return true;
  const written = source.replace(/^\w+:\/\/|\/.*$/g, "");
  const [host, own] = written.endsWith(":*") ? [written.slice(0, -2), server.hostname] : [written, server.host];
  return host.startsWith("*") ? own.endsWith(host.slice(1)) : host === own;
}
