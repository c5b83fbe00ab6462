import { examine } from "../doctor/examine.ts";
import type { Finding } from "../doctor/finding.ts";
import { counted } from "../wording.ts";
import { type CommonOptions, print } from "./folder.ts";

const LINGER_MS = 500;

export async function runDoctor(options: CommonOptions): Promise<void> {
  const checks = await examine(options.dir, process.env);
  const count = (status: Finding["status"]): number => checks.filter((one) => one.status === status).length;
  const [faults, warnings] = [count("fault"), count("warning")];
  const verdict = `${faults > 0 ? counted(faults, "fault") : "No fault"}, and ${counted(warnings, "warning")}.`;
  const lines = checks.flatMap(linesOf);
  print(options, { ok: faults === 0, checks }, [...lines, ...(faults === 0 ? ["", verdict] : [])].join("\n"));
  if (faults > 0) {
    console.error(options.json ? verdict : `\n${verdict}`);
    process.exitCode = 1;
  }
  // A check that ran out of time may still have a socket open.
  setTimeout(() => process.exit(), LINGER_MS).unref();
}

function linesOf({ check, status, text, fix }: Finding): string[] {
  const margin = (status === "fault" ? "FAULT" : status).padEnd(9) + check.padEnd(9);
  return [margin + text, ...(fix ? [`${" ".repeat(margin.length)}→ ${fix}`] : [])];
}
