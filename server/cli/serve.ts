import { once } from "node:events";
import { existsSync } from "node:fs";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { Environment } from "../config/read.ts";
import { allowedOrigins } from "../config/schema.ts";
import { prepareConsole } from "../console/auth/sessions.ts";
import { stateFile } from "../db/state.ts";
import { InputError } from "../errors.ts";
import { scriptTag } from "../format.ts";
import { createApp } from "../http/app.ts";
import { listen } from "../http/listen.ts";
import { classifyByLetters } from "../languages/classifier.ts";
import { founderChannels } from "../outbox/queue.ts";
import { createServices, type Services, withResources } from "../setup/services.ts";
import { describeLostSecrets } from "../setup/stored-secrets.ts";
import { startWorker } from "../worker/scheduler.ts";
import { type CommonOptions, commandLine, defineCommand, findRecordWarnings, makeFolder, print } from "./command.ts";

const DEFAULT_PORT = 8787;
const EVERY_ADDRESS = "0.0.0.0";
const ON_EVERY_ADDRESS = "PORT is set, so other machines can connect. Add --host 127.0.0.1 to prevent that.";
const PORT_RULE = "A port is a number from 0 to 65535.";

function isPort(text: string): boolean {
  return /^\d{1,5}$/.test(text) && Number(text) <= 65_535;
}

function parsePort(text: string): number {
  if (isPort(text)) return Number(text);
  throw new InvalidArgumentError(PORT_RULE);
}

export const command: Command = defineCommand(
  "serve",
  "Serve the widget and answer shoppers",
  `
It prints the script tag for your storefront. Set store.url in floorwalker.yaml, so that
your site may use it.

Examples:
  floorwalker serve --demo --dir demo-store
  floorwalker serve --host 0.0.0.0 --port 8080`,
)
  .option("--port <number>", `the port, or 0 for any free one (default: PORT, or ${DEFAULT_PORT})`, parsePort)
  .option("--host <address>", "the address to listen on (default: 127.0.0.1, or 0.0.0.0 where the platform sets PORT)")
  .option("--demo", "load an invented store into an empty folder, and serve its storefront too")
  .addOption(new Option("--reload-pages", "for npm run dev").hideHelp())
  .action(runServe);

interface ServeOptions extends CommonOptions {
  port?: number;
  host?: string;
  demo?: boolean;
  reloadPages?: boolean;
}

async function runServe(options: ServeOptions): Promise<void> {
  const folder = makeFolder(options.dir);
  const { host, port } = chooseAddress(options, folder.environment);
  const demo = options.demo ? await import("./demo.ts") : undefined;
  const config = demo?.withDemoDefaults(folder.config) ?? folder.config;
  await withResources({ ...folder, config }, async (resources) => {
    const services = createServices(resources, folder.environment);
    const app = createApp(services);
    if (demo) app.route("/", await demo.loadDemo(resources, options.reloadPages));
    resources.embeddings.start({ onProgress: console.error });
    // It learns from the examples when it is first used, which no shopper should wait for.
    classifyByLetters("");
    const stopped = Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
    const listener = await listen(app, host, port);
    const url = (config.publicUrl ?? listener.url).replace(/\/$/, "");
    // The demo's pages are on this server, whose port is known only now.
    if (demo) config.store.url ??= url;

    const signIn = await prepareConsole(services, url);
    await resources.reloadSettings();

    const storefront = demo && `${url}/`;
    printBanner(options, services, { listening: listener.url, url, storefront, console: signIn });
    if (!options.host && host === EVERY_ADDRESS) console.error(ON_EVERY_ADDRESS);
    for (const warning of listSetupWarnings(services, demo !== undefined)) console.error(warning);
    const stopWorker = startWorker(services);
    await stopped;
    await listener.close();
    await stopWorker();
  });
}

/** A platform that sets PORT connects from outside. A port given by the flag or in the folder's .env stays private. */
function chooseAddress({ host, port }: ServeOptions, { PORT }: Environment): { host: string; port: number } {
  if (port !== undefined || !PORT) return { host: host ?? "127.0.0.1", port: port ?? DEFAULT_PORT };
  if (!isPort(PORT)) throw new InputError("bad_port", `PORT is "${PORT}". ${PORT_RULE}`);
  return { host: host ?? (process.env.PORT ? EVERY_ADDRESS : "127.0.0.1"), port: Number(PORT) };
}

interface Addresses {
  listening: string;
  /** As browsers reach it. */
  url: string;
  storefront: string | undefined;
  /** A sign-in link, until someone has signed in. */
  console: string | undefined;
}

function printBanner(options: CommonOptions, { config, turnDeps: { meter } }: Services, addresses: Addresses): void {
  const { listening, url, storefront } = addresses;
  const { model, caps } = config();
  const hasKey = meter?.hasKey();
  const answers = hasKey
    ? `${model}, capped at $${caps.day} a day and $${caps.month} a month`
    : "direct mode. To use Claude, enter a key in the console or set ANTHROPIC_API_KEY";
  const lines = [
    storefront ? `Storefront: ${storefront}` : `Listening:  ${listening}`,
    `Answers:    ${answers}`,
    `Script tag: ${scriptTag(url)}`,
    `Console:    ${addresses.console ?? `${url}/console`}`,
    `Spend:      ${commandLine("digest", options.dir)}`,
  ];
  print(options, { ...addresses, mode: hasKey ? "claude" : "direct", tag: scriptTag(url) }, lines.join("\n"));
}

/** What is not set up, and would otherwise go wrong quietly. The server starts all the same. */
function listSetupWarnings(services: Services, isDemo: boolean): string[] {
  const { folder, store, state, hash, outbox, environment } = services;
  const config = services.config();
  const warnings = [
    // Sources in the config are about to be read, so an empty store is no fault yet.
    ...findRecordWarnings(store, hash, { mayBeEmpty: Boolean(config.sources?.length) }),
    describeLostSecrets(services, environment),
    allowedOrigins(config).length === 0 &&
      "No site may use the widget yet. Give its address in the console, or set store.url.",
    !config.store.contact &&
      "Give an email in the console, or set store.contact, so that shoppers can also reach you outside the chat.",
    !isDemo &&
      founderChannels(outbox).length === 0 &&
      "Cases and the digest reach you only in the console. Set up mail or Slack there, or set SMTP_URL and digest.to.",
    state.isShared &&
      !environment.FLOORWALKER_SECRET &&
      "FLOORWALKER_SECRET is not set. Instances that share DATABASE_URL need the same one, or each counts its own visitors.",
    state.isShared &&
      existsSync(stateFile(folder)) &&
      "state.sqlite is not read while DATABASE_URL is set, so its spend counts against no cap. See floorwalker move-state --help.",
  ];
  return warnings.filter((warning) => typeof warning === "string");
}
