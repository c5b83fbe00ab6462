import { InputError } from "../input-error.ts";
import { openLog } from "../shop/log.ts";
import { SECRET_FILE } from "../shop/secret.ts";
import { moveState } from "../state/move.ts";
import { pluralize } from "../wording.ts";
import { type CommonOptions, print, readFolder } from "./folder.ts";

export async function runMoveState(options: CommonOptions): Promise<void> {
  const { path, environment } = readFolder(options.dir);
  const { DATABASE_URL, FLOORWALKER_SECRET } = environment;
  if (!DATABASE_URL) throw new InputError("no_database", "Set DATABASE_URL to the PostgreSQL database to move to.");
  const moved = await moveState(path, DATABASE_URL, openLog(environment));
  const lines = [
    `Moved ${pluralize(moved.rows, "row")} to PostgreSQL. The old file is kept as ${moved.kept}.`,
    "From now on, run every command with this DATABASE_URL.",
    !FLOORWALKER_SECRET && `On every other instance, set FLOORWALKER_SECRET to the contents of ${SECRET_FILE}.`,
  ];
  print(options, moved, lines.filter(Boolean).join("\n"));
}
