import type { Command } from "commander";
import { collectTurn } from "../ask/turn.ts";
import { createServices, withResources } from "../setup/services.ts";
import type { CommonOptions } from "./command.ts";
import { defineCommand, findRecordWarnings, loadEmbeddings, parseQuestion, print, readFolder } from "./command.ts";
import { formatParts } from "./format-parts.ts";

export const command: Command = defineCommand(
  "ask",
  "Ask one question, as a shopper would",
  `
It is a real turn: with an API key it is metered, and it shows in the digest.

Examples:
  floorwalker ask 'mugs under $15'
  floorwalker ask "where is order 1042? shopper@example.com" --json`,
)
  .argument("<text...>", "the question")
  .action((words, options) => runAsk(words.join(" "), options));

async function runAsk(message: string, options: CommonOptions): Promise<void> {
  const request = parseQuestion(message);
  const folder = readFolder(options.dir);
  await withResources(folder, async (resources) => {
    const { turnDeps } = createServices(resources, folder.environment);
    for (const warning of findRecordWarnings(resources.store, resources.hash)) console.error(warning);
    await loadEmbeddings(resources.embeddings);
    const parts = await collectTurn(turnDeps, request, { id: resources.hash("visitor", "terminal") });
    print(options, parts, formatParts(parts));
  });
}
