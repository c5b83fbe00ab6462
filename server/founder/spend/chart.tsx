import type { ReactElement } from "react";
import type { DaySpend } from "../../meter/spend.ts";
import { formatDay } from "../days.ts";
import { formatCap, formatDollars } from "../dollars.ts";

const HEIGHT = 100;
const SLOT = 10;
const GAP = 2;
/** With the cap further above the bars than this, they would be too flat to compare, and it is left off. */
const MAX_HEADROOM = 8;

/** One bar a day. It stretches to any width, so its labels are text outside the drawing. */
export function SpendChart({ days, capMicros }: { days: DaySpend[]; capMicros: number }): ReactElement | undefined {
  const [peak] = days.toSorted((a, b) => b.costMicros - a.costMicros);
  if (!peak?.costMicros) return undefined;
  const showsCap = capMicros >= peak.costMicros && capMicros <= peak.costMicros * MAX_HEADROOM;
  const topMicros = showsCap ? capMicros : peak.costMicros;
  const width = days.length * SLOT;
  const summary = `Spend by day. The highest was ${formatDollars(peak.costMicros)}, on ${formatDay(peak.day)}.`;
  return (
    <figure className="chart">
      <small>
        {showsCap ? `${formatCap(capMicros)}, the day's cap` : `${formatDollars(topMicros)}, the highest day`}
      </small>
      <svg viewBox={`0 0 ${width} ${HEIGHT}`} preserveAspectRatio="none" role="img" aria-label={summary}>
        {days.map(({ day, costMicros }, index) => {
          const height = costMicros > 0 ? Math.max((costMicros / topMicros) * HEIGHT, 1) : 0;
          return (
            <rect key={day} x={index * SLOT + GAP / 2} y={HEIGHT - height} width={SLOT - GAP} height={height}>
              <title>{`${formatDay(day)}: ${formatDollars(costMicros)}`}</title>
            </rect>
          );
        })}
      </svg>
      <figcaption>
        {[days[0], days.at(-1)].map((end) => end && <span key={end.day}>{formatDay(end.day)}</span>)}
      </figcaption>
    </figure>
  );
}
