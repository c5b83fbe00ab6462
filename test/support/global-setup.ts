// Finds Chromium, gets the local model and starts a PostgreSQL of its own, and says what is skipped without them.

import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { openState } from "../../server/db/state.ts";
import { fetchModel, findModelFolder } from "../../server/embeddings/model.ts";
import { openLog } from "../../server/log.ts";
import { findPostgres, startPostgres } from "./postgres.ts";

const PATH = (process.env.PATH ?? "").split(delimiter);
const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
const OWN_SETTINGS =
  /^(?:ANTHROPIC|SHOPIFY_(?:ACCESS|CLIENT)|WOOCOMMERCE|PROMOSTANDARDS)_|^(?:DATABASE|SMTP)_URL$|^FLOORWALKER_\w*(?:SECRET|WEBHOOK|LOG)$/;

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
  const onPath = names.flatMap((name) => PATH.map((folder) => join(folder, name)));
  return (process.env.CHROMIUM_PATH ? [process.env.CHROMIUM_PATH] : [...onPath, MAC_CHROME]).find(existsSync);
}

/** As the product gets it. The folder is what FLOORWALKER_MODELS would name. */
async function getModel() {
  const folder = findModelFolder(process.env);
  try {
    if (!folder) throw new Error("FLOORWALKER_MODELS is off");
    await fetchModel(folder, { endpoint: process.env.HF_ENDPOINT });
    return { folder: join(folder, "..", "..") };
  } catch (error) {
    return { failure: error.message };
  }
}

export default async function setup(project) {
  // No test may reach a developer's own key, endpoint or database.
  for (const name of Object.keys(process.env)) {
    if (OWN_SETTINGS.test(name)) delete process.env[name];
  }
  const chromium = findChromium();
  const postgresBin = findPostgres();
  const model = await getModel();
  process.env.FLOORWALKER_MODELS = "off";
  const missing = [
    model.failure && `the tests "with the local model" and test/embeddings/: ${model.failure}.`,
    !chromium &&
      "the browser tests (test/widget/browser/). Install Chromium (apt-get install chromium), or set CHROMIUM_PATH.",
    !postgresBin &&
      'the tests "on postgres". Install it (apt-get install postgresql), or set POSTGRES_BIN to the folder with initdb.',
  ].filter(Boolean);
  if (missing.length > 0 && process.env.FLOORWALKER_NO_SKIP) throw new Error(`Cannot run ${missing.join(" Nor ")}`);

  const postgres = postgresBin ? await startPostgres(postgresBin) : null;
  if (postgres) await (await openState("", `${postgres.url}/template1`, openLog("silent"))).db.destroy();
  project.provide("chromium", chromium ?? null);
  project.provide("postgres", postgres?.url ?? null);
  const scratch = mkdtempSync(join(tmpdir(), "floorwalker-shared-"));
  project.provide("models", model.folder ?? null);
  project.provide("scratch", scratch);
  return async () => {
    rmSync(scratch, { recursive: true });
    await postgres?.stop();
    for (const what of missing) console.warn(`Skipped ${what}`);
  };
}
