import { wholeAnswer } from "../ask/answer.ts";
import { askRequest } from "../ask/request.ts";
import { InputError } from "../input-error.ts";
import { openMeter } from "../meter/meter.ts";
import { withShop } from "../shop/open.ts";
import { type CommonOptions, print, readFolder } from "./folder.ts";
import { partsText } from "./parts-text.ts";
import { warningsFor } from "./warnings.ts";

export async function runAsk(message: string, options: CommonOptions): Promise<void> {
  const request = askRequest.safeParse({ message });
  if (!request.success) throw new InputError("bad_question", `The question ${request.error.issues[0]?.message}.`);
  const folder = readFolder(options.dir);
  const { environment } = folder;
  await withShop(folder, async (shop) => {
    const asker = { shop, meter: openMeter(shop, environment) };
    for (const warning of warningsFor(shop)) console.error(warning);
    const parts = await wholeAnswer(asker, request.data, shop.hash("visitor", "terminal"));
    print(options, parts, partsText(parts));
  });
}
