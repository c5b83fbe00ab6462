// Runs the built command, as a merchant would.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { onTestFinished, vi } from "vitest";
import { databaseOf } from "./databases.ts";

const CLI = fileURLToPath(new URL("../../dist/server/cli.js", import.meta.url));

async function environmentFor(args, environment) {
  const database = args.includes("--dir") ? await databaseOf(args[args.indexOf("--dir") + 1]) : {};
  return { ...process.env, ...database, ...environment };
}

export async function floorwalker(args, environment = {}, cli = CLI) {
  const env = await environmentFor(args, environment);
  return new Promise((resolve) => {
    execFile(process.execPath, [cli, ...args], { env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

export async function floorwalkerJson(args, environment, cli) {
  const { code, stdout, stderr } = await floorwalker([...args, "--json"], environment, cli);
  if (code !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

/**
 * Runs a command in this process, which saves the start of another. It gives what was printed, and throws what the
 * command throws. It is for a step that needs no exit code, signal or second process, and for one at a time.
 */
export async function floorwalkerHere([name, ...args], environment = {}) {
  const { command } = await import(`../../server/cli/${name}.ts`);
  for (const [key, value] of Object.entries(await environmentFor(args, environment))) vi.stubEnv(key, value);
  const output = { stdout: "", stderr: "" };
  const spies = [
    vi.spyOn(console, "log").mockImplementation((text) => (output.stdout += `${text}\n`)),
    vi.spyOn(console, "error").mockImplementation((text) => (output.stderr += `${text}\n`)),
  ];
  try {
    await command.parseAsync(args, { from: "user" });
    return output;
  } finally {
    for (const spy of spies) spy.mockRestore();
    vi.unstubAllEnvs();
  }
}

/** On any free port. */
export function serve(args, environment, cli) {
  return start(["--port", "0", ...args], environment, cli);
}

/** Resolves once the server has printed its address. */
export async function start(args, environment = {}, cli = CLI) {
  const child = spawn(process.execPath, [cli, "serve", ...args], {
    env: await environmentFor(args, environment),
  });
  const exited = once(child, "exit");
  const output = { stdout: "", stderr: "" };
  child.stderr.on("data", (chunk) => {
    output.stderr += chunk;
  });
  async function stop(signal = "SIGTERM") {
    child.kill(signal);
    return (await exited)[0];
  }
  onTestFinished(() => stop("SIGKILL"));
  const url = await new Promise((resolve, reject) => {
    child.stdout.on("data", (chunk) => {
      output.stdout += chunk;
      const address = /^(?:Listening|Storefront): +(http:\/\/[^/\s]+)/m.exec(output.stdout);
      if (address) resolve(address[1]);
    });
    exited.then(() => reject(new Error(output.stderr)));
  });
  return { url, output, stop, pid: child.pid };
}
