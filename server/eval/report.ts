// Sums up a run. This is what --json prints.

import { type Check, KINDS } from "./judge.ts";
import type { EvalTurn, QuestionResult } from "./rehearse.ts";

export interface Score {
  right: number;
  of: number;
}

export interface Percentiles {
  median: number;
  p95: number;
}

export interface ClaudeFigures {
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
  const claude = model === null ? null : claudeFigures(model, turns);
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
export function neverReachedClaude(claude: ClaudeFigures | null): boolean {
  return claude !== null && claude.answeredByClaude === 0 && claude.fallbacks.length > 0;
}

function claudeFigures(model: string, turns: EvalTurn[]): ClaudeFigures {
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
