import { once } from "node:events";
import { prepareConsole } from "../founder/start-up.ts";
import { createApp } from "../http/app.ts";
import { listen } from "../http/listen.ts";
import { installationOf } from "../installation.ts";
import { withShop } from "../shop/open.ts";
import { startDesk } from "../worker/desk-jobs.ts";
import { startWorker } from "../worker/loop.ts";
import { printBanner } from "./banner.ts";
import { type CommonOptions, makeFolder } from "./folder.ts";
import { servingWarnings } from "./serving-warnings.ts";

interface ServeOptions extends CommonOptions {
  port: number;
  host: string;
  demo?: boolean;
  reloadPages?: boolean;
}

export async function runServe(options: ServeOptions): Promise<void> {
  const folder = makeFolder(options.dir);
  const demo = options.demo ? await import("./demo.ts") : undefined;
  const config = demo?.withDemoDefaults(folder.config) ?? folder.config;
  await withShop({ ...folder, config }, async (shop) => {
    const installation = installationOf(shop, folder.environment);
    const app = createApp(installation);
    if (demo) app.route("/", await demo.loadDemo(shop, options.reloadPages));
    const stopped = Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
    const listener = await listen(app, options.host, options.port);
    const url = (config.publicUrl ?? listener.url).replace(/\/$/, "");
    // The demo's pages are on this server, whose port is known only now.
    if (demo) config.store.url ??= url;

    const signIn = await prepareConsole(installation, { url });
    await shop.refresh();

    printBanner(options, installation, {
      listening: listener.url,
      url,
      storefront: demo && `${url}/`,
      console: signIn,
    });
    for (const warning of servingWarnings(installation, demo !== undefined)) console.error(warning);
    const stops = [startWorker(installation), startDesk(installation)];
    await stopped;
    await listener.close();
    await Promise.all(stops.map((stop) => stop()));
  });
}
