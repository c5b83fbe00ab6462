// Sums up a run: as the value that --json prints, and as text.

import { pluralize } from "../../format.ts";
import { type Check, KINDS, type Shown } from "./check-answer.ts";

export interface EvalTurn {
  message: string;
  mode: "direct" | "claude";
  /** Why Claude did not answer, when it was meant to. */
  fallback: string | null;
  calls: number;
  costMicros: number;
  /** Until the shopper has something to read. */
  firstPartMs: number;
  doneMs: number;
}

export interface QuestionResult {
  line: number;
  ask: string;
  isRight: boolean;
  checks: Check[];
  shown: Shown;
  /** The earlier turns, then the one that was judged. */
  turns: EvalTurn[];
}

interface Score {
  right: number;
  of: number;
}

interface Percentiles {
  median: number;
  p95: number;
}

interface ClaudeFigures {
  model: string;
  turns: number;
  /** The rest fell back, or were code's to answer in either mode. */
  answeredByClaude: number;
  fallbacks: { reason: string; turns: number }[];
  calls: number;
  costMicros: number;
  /** Of the turns that Claude answered. Null when there were none. */
  firstPartMs: Percentiles | null;
  doneMs: Percentiles | null;
}

export interface EvalReport {
  mode: "direct" | "claude";
  passed: boolean;
  thresholdPercent: number;
  total: Score;
  kinds: (Score & { kind: Check["kind"] })[];
  claude: ClaudeFigures | null;
  results: QuestionResult[];
}

/** `model` is null in direct mode. */
export function buildReport(results: QuestionResult[], model: string | null, thresholdPercent: number): EvalReport {
  const total = { right: results.filter(({ isRight }) => isRight).length, of: results.length };
  const checks = results.flatMap((result) => result.checks);
  const kinds = KINDS.map((kind) => {
    const own = checks.filter((check) => check.kind === kind);
    return { kind, right: own.filter(({ faults }) => faults.length === 0).length, of: own.length };
  });
  const turns = results.flatMap((result) => result.turns);
  const claude = model === null ? null : sumClaudeFigures(model, turns);
  return {
    mode: claude ? "claude" : "direct",
    passed: total.right * 100 >= thresholdPercent * total.of && !neverReachedClaude(claude),
    thresholdPercent,
    total,
    kinds: kinds.filter(({ of }) => of > 0),
    claude,
    results,
  };
}

/** With a bad key or a spent cap, direct mode's score must not pass for Claude's. */
function neverReachedClaude(claude: ClaudeFigures | null): boolean {
  return claude !== null && claude.answeredByClaude === 0 && claude.fallbacks.length > 0;
}

function sumClaudeFigures(model: string, turns: EvalTurn[]): ClaudeFigures {
  const answered = turns.filter(({ mode }) => mode === "claude");
  const reasons = turns.flatMap(({ fallback }) => fallback ?? []);
  return {
    model,
    turns: turns.length,
    answeredByClaude: answered.length,
    fallbacks: [...new Set(reasons)].map((reason) => ({
      reason,
      turns: reasons.filter((other) => other === reason).length,
    })),
    calls: turns.reduce((sum, turn) => sum + turn.calls, 0),
    costMicros: turns.reduce((sum, turn) => sum + turn.costMicros, 0),
    firstPartMs: percentiles(answered.map((turn) => turn.firstPartMs)),
    doneMs: percentiles(answered.map((turn) => turn.doneMs)),
  };
}

function percentiles(values: number[]): Percentiles | null {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share: number): number => sorted[Math.ceil(sorted.length * share) - 1] ?? 0;
  return sorted.length > 0 ? { median: at(0.5), p95: at(0.95) } : null;
}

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
