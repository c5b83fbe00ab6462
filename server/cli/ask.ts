import { wholeAnswer } from "../ask/answer.ts";
import { openMeter } from "../meter/meter.ts";
import { withShop } from "../shop/open.ts";
import { type CommonOptions, print, readFolder } from "./folder.ts";
import { formatParts } from "./parts-text.ts";
import { parseQuestion } from "./question.ts";
import { recordWarnings } from "./warnings.ts";

export async function runAsk(message: string, options: CommonOptions): Promise<void> {
  const request = parseQuestion(message);
  const folder = readFolder(options.dir);
  await withShop(folder, async (shop) => {
    const asker = { shop, meter: openMeter(shop, folder.environment) };
    for (const warning of recordWarnings(shop)) console.error(warning);
    const parts = await wholeAnswer(asker, request, shop.hash("visitor", "terminal"));
    print(options, parts, formatParts(parts));
  });
}
