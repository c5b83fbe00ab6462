// One bar a day. It stretches to any width, so its labels are text outside the drawing.

import type { ReactElement } from "react";
import { formatDay } from "../../format.ts";

const HEIGHT = 100;
const SLOT = 10;
const GAP = 2;
/** With a limit further above the bars than this, they would be too flat to compare, and it is left off. */
const MAX_HEADROOM = 8;

interface BarChartProps {
  name: string;
  /** A bar's values are stacked, the first at the bottom. */
  bars: { day: string; values: number[] }[];
  /** The name of each value, where there are several. */
  series?: string[];
  format(value: number): string;
  limit?: { value: number; label: string };
}

export function BarChart({ name, bars, series = [], format, limit }: BarChartProps): ReactElement | undefined {
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  const [peak] = bars.map(({ day, values }) => ({ day, value: sum(values) })).sort((a, b) => b.value - a.value);
  if (!peak?.value) return undefined;
  const showsLimit = limit && limit.value >= peak.value && limit.value <= peak.value * MAX_HEADROOM;
  const top = showsLimit ? limit : { value: peak.value, label: `${format(peak.value)}, the highest day` };
  const scale = (value: number): number => (value > 0 ? Math.max((value / top.value) * HEIGHT, 1) : 0);
  const summary = `${name}. The highest was ${format(peak.value)}, on ${formatDay(peak.day)}.`;
  return (
    <figure className="chart">
      <small>
        <span>{name}</span> <span>{top.label}</span>
      </small>
      <svg viewBox={`0 0 ${bars.length * SLOT} ${HEIGHT}`} preserveAspectRatio="none" role="img" aria-label={summary}>
        {bars.flatMap(({ day, values }, place) =>
          values.map((value, level) => (
            <rect
              key={`${day}:${level}`}
              className={`series-${level}`}
              x={place * SLOT + GAP / 2}
              y={HEIGHT - scale(sum(values.slice(0, level + 1)))}
              width={SLOT - GAP}
              height={scale(value)}
            >
              <title>{`${formatDay(day)}: ${format(value)} ${series[level]?.toLowerCase() ?? ""}`.trim()}</title>
            </rect>
          )),
        )}
      </svg>
      <figcaption>
        {[bars[0], bars.at(-1)].map((end) => end && <span key={end.day}>{formatDay(end.day)}</span>)}
        {series.length > 0 && (
          <span className="legend">
            {series.map((label, level) => (
              <span key={label} className={`series-${level}`}>
                {label}
              </span>
            ))}
          </span>
        )}
      </figcaption>
    </figure>
  );
}
