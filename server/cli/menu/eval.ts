import { InvalidArgumentError, Option } from "commander";
import { command } from "../program.ts";

function parsePercentage(text: string): number {
  const percent = /^\d+(?:\.\d+)?%?$/.test(text) ? Number.parseFloat(text) : Number.NaN;
  // 0.9 is far more often meant as 90% than as a check that can hardly fail.
  if (percent === 0 || (percent >= 1 && percent <= 100)) return percent;
  throw new InvalidArgumentError("It is a percentage up to 100, such as 90.");
}

command(
  "eval",
  "Check the answers to a file of your own questions",
  `
The file is YAML: a list of questions, each with what a right answer shows.

  - ask: mugs under $10
    products: [Harbor Mug]            # titles or ids that must be among the cards
  - ask: can I send a printed mug back?
    passage: cannot be returned       # words that the quote must hold
  - ask: where is my order?
    route: order                      # product, policy, order, action, person or nothing
  - ask: and in navy?
    after: [do you sell hoodies?]     # earlier turns; "page" gives the page's address
    products: [Summit Hoodie]

With an API key Claude answers, and the spend counts against your caps. The conversations
are not kept. docs/eval.md has the rest.

Examples:
  floorwalker eval questions.yaml --mode direct --threshold 90
  floorwalker eval --demo`,
)
  .argument("[file]", "the question file")
  .option("--demo", "ask the demo store, and by default the demo's own questions")
  .addOption(
    new Option("--mode <mode>", "who answers (default: claude if there is a key)").choices(["direct", "claude"]),
  )
  .option("--threshold <percent>", "fail when fewer of the questions are right", parsePercentage, 80)
  .action(async (file, options) => (await import("../eval.ts")).runEval(file, options));
