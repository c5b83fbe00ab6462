import type { Part } from "../../tools/parts.ts";
import { answer } from "../ask/answer.ts";
import { askRequest } from "../ask/request.ts";
import { InputError } from "../input-error.ts";
import { openMeter } from "../meter/meter.ts";
import { openShop } from "../shop/open.ts";
import { type CommonOptions, print, readFolder } from "./folder.ts";
import { partsText } from "./parts-text.ts";
import { warningsFor } from "./warnings.ts";

export async function runAsk(message: string, options: CommonOptions): Promise<void> {
  const request = askRequest.safeParse({ message });
  if (!request.success) throw new InputError("bad_question", `The question ${request.error.issues[0]?.message}.`);
  const { path, config, environment } = readFolder(options.dir);
  const shop = await openShop(path, config, environment);
  try {
    const asker = { shop, meter: openMeter(shop, environment) };
    for (const warning of warningsFor(shop)) console.error(warning);
    const parts: Part[] = [];
    for await (const part of answer(asker, request.data, shop.hash("visitor", "terminal"))) parts.push(part);
    print(options, parts, partsText(parts));
  } finally {
    await shop.close();
  }
}
