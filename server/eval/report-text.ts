// A run as the merchant reads it: each miss, then the table, then the verdict.

import { pluralize } from "../wording.ts";
import type { Shown } from "./judge.ts";
import type { QuestionResult } from "./rehearse.ts";
import { type ClaudeFigures, type EvalReport, neverReachedClaude, type Percentiles, type Score } from "./report.ts";

export function formatReport(report: EvalReport): string {
  const misses = report.results.filter(({ isRight }) => !isRight).map(formatMiss);
  const claude = report.claude
    ? formatClaudeFigures(report.claude, report.results)
    : "Direct mode: no model was called.";
  return [...misses, formatTable(report), claude, formatVerdict(report)].join("\n\n");
}

function formatMiss({ line, ask, checks, shown }: QuestionResult): string {
  const faults = checks.flatMap((check) => check.faults);
  return [`Line ${line}: ${ask}`, `  Missed: ${faults.join("; ")}`, `  Shown:  ${formatShown(shown)}`].join("\n");
}

function formatShown({ products, quotes, notices, routes }: Shown): string {
  const things = [
    ...products.map(({ id, title }) => `${title} (${id})`),
    ...quotes.map(({ page, heading }) => `the quote "${heading}" from ${page}`),
    ...notices.map((code) => `the notice ${code}`),
  ];
  return [...things, `route ${routes.join(", ")}`].join("; ");
}

function formatTable({ kinds, total }: EvalReport): string {
  const row = (name: string, ...cells: string[]): string =>
    name.padEnd(10) + cells.map((cell) => cell.padStart(7)).join("");
  const scoreRow = (name: string, score: Score): string =>
    row(name, `${score.right}`, `${score.of}`, formatPercent(score));
  const rows = kinds.map((score) => scoreRow(score.kind, score));
  return [row("Expected", "Right", "Of", "Share"), ...rows, scoreRow("Questions", total)].join("\n");
}

/** Rounded down, so that a run which fails at 80% never reads 80%. */
function formatPercent({ right, of }: Score): string {
  return `${Math.floor((100 * right) / of)}%`;
}

function formatClaudeFigures(claude: ClaudeFigures, results: QuestionResult[]): string {
  const { model, turns, answeredByClaude, calls, costMicros, firstPartMs, doneMs } = claude;
  const dollars = (micros: number): string => `$${(micros / 1_000_000).toFixed(4)}`;
  const times = ({ median, p95 }: Percentiles): string => `median ${median} ms, 95th percentile ${p95} ms`;
  const lines = [
    `${model} answered ${answeredByClaude} of ${pluralize(turns, "turn")}, and code the rest.`,
    `Cost: ${dollars(costMicros)} for ${pluralize(calls, "call")}, or ${dollars(costMicros / turns)} a turn.`,
  ];
  if (firstPartMs && doneMs) lines.push(`First part: ${times(firstPartMs)}.`, `Whole turn: ${times(doneMs)}.`);
  for (const { reason, turns: count } of claude.fallbacks) {
    const where = results.filter((result) => result.turns.some(({ fallback }) => fallback === reason));
    lines.push(
      `Fell back (${reason}): ${pluralize(count, "turn")}, at line ${where.map(({ line }) => line).join(", ")}.`,
    );
  }
  return lines.join("\n");
}

function formatVerdict({ passed, total, thresholdPercent, claude }: EvalReport): string {
  if (neverReachedClaude(claude))
    return "Failed: every turn that was meant for Claude fell back, so it was not measured.";
  return `${passed ? "Passed" : "Failed"}: ${formatPercent(total)} right, against a threshold of ${thresholdPercent}%.`;
}
