import { once } from "node:events";
import { founderChannels } from "../desk/outbox/queue.ts";
import { prepareConsole } from "../founder/start-up.ts";
import { createApp } from "../http/app.ts";
import { listedOrigins } from "../http/guards.ts";
import { listen } from "../http/listen.ts";
import { type Installation, installationOf } from "../installation.ts";
import type { Config } from "../shop/config-schema.ts";
import { openShop } from "../shop/open.ts";
import { startDesk } from "../worker/desk-jobs.ts";
import { startWorker } from "../worker/loop.ts";
import { type CommonOptions, makeFolder, print } from "./folder.ts";
import { sharingWarnings, warningsFor } from "./warnings.ts";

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
    const installation = installationOf(shop, environment);
    const app = createApp(installation);
    if (demo) app.route("/", await demo.loadDemo(shop, path, options.reloadPages));
    const listener = await listen(app, options.host, options.port);
    const url = (config.publicUrl ?? listener.url).replace(/\/$/, "");
    // The demo's pages are on this server, whose port is known only now.
    if (demo) config.store.url ??= url;

    const signIn = await prepareConsole(installation, { url });
    await shop.refresh();

    const mode = installation.meter ? "claude" : "direct";
    const banner = { url, storefront: demo && `${url}/`, mode, tag: tagFor(url), console: signIn };
    print(options, banner, bannerText(banner, shop.config, options.dir));
    for (const warning of [
      ...warningsFor(shop),
      ...sharingWarnings(shop, environment),
      ...configWarnings(installation, demo !== undefined),
    ])
      console.error(warning);
    const stops = [startWorker(installation), startDesk(installation)];
    await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
    await listener.close();
    await Promise.all(stops.map((stop) => stop()));
  } finally {
    await shop.close();
  }
}

function tagFor(url: string): string {
  return `<script async src="${url}/widget.js"></script>`;
}

function bannerText(
  banner: { url: string; storefront?: string; mode: string; tag: string; console?: string },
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
    `Console:    ${banner.console ?? `${banner.url}/console`}`,
    `Spend:      npx floorwalker digest${dir === "." ? "" : ` --dir ${dir}`}`,
  ].join("\n");
}

function configWarnings({ shop: { config }, desk }: Installation, isDemo: boolean): string[] {
  const reachesNobody = !isDemo && founderChannels(desk).length === 0;
  return [
    listedOrigins(config).length === 0 && "No site may use the widget yet. Set store.url in floorwalker.yaml.",
    !config.store.contact && "Set store.contact in floorwalker.yaml, so that shoppers who need a person can reach you.",
    reachesNobody &&
      "Cases and the digest reach you only in the console. Set SMTP_URL and digest.to, or FLOORWALKER_SLACK_WEBHOOK.",
  ].filter((line) => line !== false);
}
