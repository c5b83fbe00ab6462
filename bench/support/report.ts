// What every benchmark prints, and how it ends.

export interface Finding {
  what: string;
  measured: string;
  target: string;
  isMet: boolean;
}

/** Prints a table, and makes the exit code non-zero if a target was missed. */
export function report(findings: Finding[]): void {
  const rows = findings.map(({ what, measured, target, isMet }) => [what, measured, target, isMet ? "met" : "MISSED"]);
  const widths = [0, 1, 2].map((column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  for (const row of rows) console.log(row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  "));
  if (findings.some(({ isMet }) => !isMet)) process.exitCode = 1;
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? Number.NaN;
}

export function median(values: number[]): number {
  return percentile(values, 0.5);
}

export async function millisecondsFor(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}
