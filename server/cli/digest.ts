import { z } from "zod";
import { buildDigest } from "../founder/digest.ts";
import { digestText } from "../founder/digest-text.ts";
import { InputError } from "../input-error.ts";
import { dayOf } from "../shop/calendar.ts";
import { openShop } from "../shop/open.ts";
import { type CommonOptions, print, readFolder } from "./folder.ts";

export async function runDigest(options: CommonOptions & { date?: string }): Promise<void> {
  if (!z.iso.date().optional().safeParse(options.date).success) {
    throw new InputError(
      "bad_date",
      `--date ${options.date} is not a day. Write it as YYYY-MM-DD, such as 2026-12-01.`,
    );
  }
  const { path, config, environment } = readFolder(options.dir);
  const shop = await openShop(path, config, environment);
  try {
    const today = dayOf(shop.now(), config.store.timezone);
    const digest = await buildDigest(shop, options.date ?? today);
    print(options, digest, digestText(digest, today));
  } finally {
    await shop.close();
  }
}
