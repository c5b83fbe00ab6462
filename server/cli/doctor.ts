import { runDoctorChecks } from "../doctor/examine.ts";
import type { Finding } from "../doctor/finding.ts";
import { pluralize } from "../wording.ts";
import { type CommonOptions, print } from "./folder.ts";

const EXIT_DELAY_MS = 500;

export async function runDoctor(options: CommonOptions): Promise<void> {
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
  const margin = (status === "fault" ? "FAULT" : status).padEnd(9) + check.padEnd(9);
  return [margin + text, ...(fix ? [`${" ".repeat(margin.length)}→ ${fix}`] : [])];
}
