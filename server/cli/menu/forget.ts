import { command } from "../program.ts";

command(
  "forget",
  "Remove a person's cases, conversations and order links",
  `
It cannot be undone. Their orders stay, with no email or phone, so nobody can look them up
in the chat, and no later import or sync brings the link back. The ledger and the refund
totals stay.

Examples:
  floorwalker forget shopper@example.com`,
)
  .argument("<email>", "the address that they ordered, signed in or wrote with")
  .action(async (email, options) => (await import("../forget.ts")).runForget(email, options));
