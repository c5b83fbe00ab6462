import { createSignInLink, LINK_MINUTES } from "../founder/access/sessions.ts";
import { serverAddress } from "../founder/address.ts";
import { InputError } from "../input-error.ts";
import { withShop } from "../shop/open.ts";
import { type CommonOptions, print, readFolder } from "./folder.ts";

export async function runLogin(options: CommonOptions): Promise<void> {
  await withShop(readFolder(options.dir), async (shop) => {
    const address = await serverAddress(shop);
    if (!address) {
      const advice = "Run floorwalker serve first, or set publicUrl in floorwalker.yaml.";
      throw new InputError(
        "no_address",
        `${shop.folder} has never been served, so there is no address to link to. ${advice}`,
      );
    }
    const url = await createSignInLink(shop, address);
    print(options, { url }, `${url}\nThis link works once, within ${LINK_MINUTES} minutes.`);
  });
}
