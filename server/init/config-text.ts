// A new floorwalker.yaml. What is known is set, and the rest is there as comments to fill in.

import { stringify } from "yaml";
import { configSchema } from "../shop/config-schema.ts";
import type { SourceEntry } from "../shop/keys/sources.ts";

export interface StoreDetails {
  name?: string;
  url?: string;
  currency?: string;
  timezone?: string;
  email?: string;
  publicUrl?: string;
}

export function buildConfigText(facts: StoreDetails, sources: SourceEntry[]): string {
  const { model, caps } = configSchema.parse({});
  const listed = sources.map((source) => `  - ${inlineYaml(source)}`).join("\n");
  return `# Floorwalker's settings. Every key is optional, and docs/configuration.md lists them all.
# Secrets never go here. Put ANTHROPIC_API_KEY, SMTP_URL and the like in a file named .env, in this folder.
# After a change, restart floorwalker serve, and run floorwalker doctor.

store:
  ${valueOrExample("name", facts.name, "Acme")}
  # Only this site may show the chat, with or without www. To allow others, list them all under origins.
  ${valueOrExample("url", facts.url, "https://shop.example.com")}
  # For prices whose source names no currency.
  ${valueOrExample("currency", facts.currency, "USD")}
  # The digest and the daily cap go by this zone's days.
  ${valueOrExample("timezone", facts.timezone, "America/New_York")}
  # Offered to a shopper who needs a person.
  ${valueOrExample("contact", facts.email && { email: facts.email }, { email: "help@example.com" })}

# Read again every ten minutes: your site's address, files and folders (from this folder), and connectors.
# Orders are never on a public site. Add an order export or a connector, as docs/sources.md shows.
${listed ? `sources:\n${listed}` : "# sources:\n#   - https://shop.example.com\n#   - ./exports"}

# Where shoppers' browsers reach this server. The script tag and the console's links use it.
${valueOrExample("publicUrl", facts.publicUrl, "https://ask.example.com")}
# How many proxies stand in front of it. Behind nginx, Caddy or a host's load balancer, that is 1.
# trustProxy: 1

# With ANTHROPIC_API_KEY set, Claude answers until a cap is reached. Then, and with no key, code answers.
# model: ${model}
# In US dollars. The visitor's cap is for one shopper in one day.
# caps: ${inlineYaml(caps)}

# widget: { color: "#1f4fd8", position: right, greeting: "Ask about our products or your order." }

# A mail each morning with what needs you, and what was spent. It needs SMTP_URL.
# digest: { to: you@example.com, at: "07:00" }
`;
}

function valueOrExample(key: string, value: unknown, example: unknown): string {
  return value ? `${key}: ${inlineYaml(value)}` : `# ${key}: ${inlineYaml(example)}`;
}

/** The store's name comes from its site, and must stay one value whatever it holds. */
function inlineYaml(value: unknown): string {
  const yaml = stringify(value, { collectionStyle: "flow", lineWidth: 0 }).trim();
  return yaml.includes("\n") ? JSON.stringify(value) : yaml;
}
