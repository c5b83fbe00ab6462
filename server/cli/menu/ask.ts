import { command } from "../program.ts";

command(
  "ask",
  "Ask one question, as a shopper would",
  `
It is a real turn: with an API key it is metered, and it shows in the digest.

Examples:
  floorwalker ask 'mugs under $15'
  floorwalker ask "where is order 1042? shopper@example.com" --json`,
)
  .argument("<text...>", "the question")
  .action(async (words, options) => (await import("../ask.ts")).runAsk(words.join(" "), options));
