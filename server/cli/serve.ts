import { once } from "node:events";
import { createApp } from "../http/app.ts";
import { listedOrigins } from "../http/guards.ts";
import { listen } from "../http/listen.ts";
import { openMeter } from "../meter/meter.ts";
import { type Config, RESERVED_KEYS } from "../shop/config-schema.ts";
import { openShop } from "../shop/open.ts";
import { runJobs, startWorker } from "../worker/loop.ts";
import { type CommonOptions, makeFolder, print } from "./folder.ts";
import { warningsFor } from "./warnings.ts";

interface ServeOptions extends CommonOptions {
  port: number;
  host: string;
  demo?: boolean;
  reloadPages?: boolean;
}

export async function runServe(options: ServeOptions): Promise<void> {
  const { path, environment, ...folder } = makeFolder(options.dir);
  const demo = options.demo ? await import("./demo.ts") : undefined;
  const config = demo?.withDemoDefaults(folder.config) ?? folder.config;
  const shop = await openShop(path, config, environment);
  try {
    const meter = openMeter(shop, environment);
    const app = createApp({ shop, meter });
    if (demo) app.route("/", await demo.loadDemo(shop, path, options.reloadPages));
    await runJobs(shop);
    const listener = await listen(app, options.host, options.port);
    const url = (config.publicUrl ?? listener.url).replace(/\/$/, "");
    // The demo's pages are on this server, whose port is known only now.
    if (demo) config.store.url ??= url;

    const banner = { url, storefront: demo && `${url}/`, mode: meter ? "claude" : "direct", tag: tagFor(url) };
    print(options, banner, bannerText(banner, config, options.dir));
    for (const warning of [...warningsFor(shop), ...configWarnings(config)]) console.error(warning);
    const stopWorker = startWorker(shop);
    await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
    stopWorker();
    await listener.close();
  } finally {
    await shop.close();
  }
}

function tagFor(url: string): string {
  return `<script async src="${url}/widget.js"></script>`;
}

function bannerText(
  banner: { url: string; storefront?: string; mode: string; tag: string },
  config: Config,
  dir: string,
): string {
  const { model, caps } = config;
  const answers =
    banner.mode === "claude"
      ? `${model}, capped at $${caps.day} a day and $${caps.month} a month`
      : "direct mode, with no model. Set ANTHROPIC_API_KEY to use Claude";
  return [
    banner.storefront ? `Storefront: ${banner.storefront}` : `Listening:  ${banner.url}`,
    `Answers:    ${answers}`,
    `Script tag: ${banner.tag}`,
    `Spend:      npx floorwalker digest${dir === "." ? "" : ` --dir ${dir}`}`,
  ].join("\n");
}

function configWarnings(config: Config): string[] {
  const unused = RESERVED_KEYS.filter((key) => config[key] !== undefined);
  return [
    listedOrigins(config).length === 0 && "No site may use the widget yet. Set store.url in floorwalker.yaml.",
    !config.store.contact && "Set store.contact in floorwalker.yaml, so that shoppers who need a person can reach you.",
    unused.length > 0 && `This version does not act on these keys of floorwalker.yaml: ${unused.join(", ")}.`,
  ].filter((line) => line !== false);
}
