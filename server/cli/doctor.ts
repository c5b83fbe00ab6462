import type { Command } from "commander";
import { pluralize } from "../format.ts";
import type { Finding } from "../setup/checks/result.ts";
import { runDoctorChecks } from "../setup/doctor.ts";
import { type CommonOptions, defineCommand, print } from "./command.ts";

const EXIT_DELAY_MS = 500;

export const command: Command = defineCommand(
  "doctor",
  "Check the set-up, and say how to fix each fault",
  `
It checks the config, the API key and model, the local model, each source, order emails,
origins, this server's public address, the proxy, mail, and the script tag on your store's page.
It makes no paid call, sends no mail and prints no secret.

A fault is something that is set up and does not work, and makes it exit with 1.
A warning is something that is not set up yet, or that it could not make sure of.`,
).action(runDoctor);

async function runDoctor(options: CommonOptions): Promise<void> {
  const checks = await runDoctorChecks(options.dir, process.env);
  const count = (status: Finding["status"]): number => checks.filter((one) => one.status === status).length;
  const [faults, warnings] = [count("fault"), count("warning")];
  const verdict = `${faults > 0 ? pluralize(faults, "fault") : "No fault"}, and ${pluralize(warnings, "warning")}.`;
  const lines = checks.flatMap(formatFinding);
  print(options, { ok: faults === 0, checks }, [...lines, ...(faults === 0 ? ["", verdict] : [])].join("\n"));
  if (faults > 0) {
    console.error(options.json ? verdict : `\n${verdict}`);
    process.exitCode = 1;
  }
  // A check that ran out of time may still have a socket open.
  setTimeout(() => process.exit(), EXIT_DELAY_MS).unref();
}

function formatFinding({ check, status, text, fix }: Finding): string[] {
  const margin = (status === "fault" ? "FAULT" : status).padEnd(12) + check.padEnd(9);
  return [margin + text, ...(fix ? [`${" ".repeat(margin.length)}→ ${fix}`] : [])];
}
