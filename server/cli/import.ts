import { openHash } from "../shop/secret.ts";
import { importSources } from "../sources/import.ts";
import { describeReport } from "../sources/report-text.ts";
import { type CommonOptions, makeFolder, print } from "./folder.ts";
import { showProgress } from "./progress.ts";
import { parseTableFlags, type TableFlags } from "./table-flags.ts";

const ONE_INSTANCE =
  "This import reached only this instance's store database. To reach every instance, list the source under `sources` in floorwalker.yaml.";

interface Flags extends CommonOptions, TableFlags {
  replace?: boolean;
}

export async function runImport(inputs: string[], flags: Flags): Promise<void> {
  const { path, config, environment } = makeFolder(flags.dir);
  const options = { folder: path, hash: openHash(path, environment), now: Date.now(), replace: flags.replace };
  const progress = showProgress(process.stderr);
  const importing = importSources(inputs, { ...options, ...parseTableFlags(flags), onProgress: progress.update });
  const report = await importing.finally(progress.clear);
  const summaries = report.loaded.map(({ summary }) => summary);
  const paragraphs = describeReport(report, config).map((lines) => lines.join("\n"));
  print(flags, summaries, paragraphs.join("\n\n"));
  if (environment.DATABASE_URL) console.error(ONE_INSTANCE);
}
