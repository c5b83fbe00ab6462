// A PostgreSQL server of its own on loopback, for the tests and the benchmarks.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { freePort } from "./ports.ts";

const DEBIAN_POSTGRES = "/usr/lib/postgresql";

export function findPostgres(): string | undefined {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  const usual = [
    ...versions.map((version) => join(DEBIAN_POSTGRES, version, "bin")),
    ...(process.env.PATH ?? "").split(delimiter),
  ];
  const folders = process.env.POSTGRES_BIN ? [process.env.POSTGRES_BIN] : usual;
  return folders.find((folder) => existsSync(join(folder, "initdb")) && existsSync(join(folder, "postgres")));
}

/** PostgreSQL will not run as root. */
function postgresUser(): { uid?: number; gid?: number } {
  if (process.getuid?.() !== 0) return {};
  const id = (flag: string): number => Number(execFileSync("id", [flag, "nobody"]));
  return { uid: id("-u"), gid: id("-g") };
}

export async function startPostgres(bin: string): Promise<{ url: string; stop(): Promise<void> }> {
  const user = postgresUser();
  const folder = mkdtempSync(join(tmpdir(), "floorwalker-postgres-"));
  if (user.uid && user.gid) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { ...process.env, LC_ALL: "C" } };
  execFileSync(join(bin, "initdb"), ["-D", "data", "-U", "test", "-A", "trust", "-E", "UTF8", "--no-sync"], options);
  const port = await freePort();
  const flags = ["-D", "data", "-h", "127.0.0.1", "-p", String(port), "-k", "", "-F"];
  const server = spawn(join(bin, "postgres"), flags, options);
  await new Promise((resolve, reject) => {
    server.stderr.on("data", (log) => String(log).includes("ready to accept") && resolve(null));
    server.on("exit", () => reject(new Error("PostgreSQL stopped while starting")));
  });
  return {
    url: `postgres://test@127.0.0.1:${port}`,
    async stop() {
      server.kill("SIGINT");
      await once(server, "exit");
      rmSync(folder, { recursive: true });
    },
  };
}
