// The console's front page is the digest.

import { Hono } from "hono";
import { readDailySpend } from "../meter/spend.ts";
import { addDays, dayOf } from "../shop/calendar.ts";
import { formatDay } from "./days.ts";
import { readDigest } from "./digest.ts";
import { DigestView } from "./digest-view.tsx";
import { SpendChart } from "./spend/chart.tsx";
import { readDayParam } from "./ui/input.ts";
import { Pager } from "./ui/paging.tsx";
import { showPage } from "./ui/show.tsx";
import type { ConsoleEnv } from "./ui/viewer.ts";

const CHART_DAYS = 30;

export const todayRoutes = new Hono<ConsoleEnv>().get("/", async (c) => {
  const { installation, base } = c.var;
  const { shop } = installation;
  const today = dayOf(shop.now(), shop.config.store.timezone);
  const asked = readDayParam(c, "date");
  const date = asked && asked < today ? asked : today;
  const digest = await readDigest(shop, date);
  const days = await readDailySpend(shop.state.db, date, CHART_DAYS, shop.now());
  const [next, previous] = [addDays(date, 1), addDays(date, -1)];
  return showPage(
    c,
    date === today ? `Today so far, ${formatDay(date)}` : formatDay(date),
    <div className="digest">
      <DigestView digest={digest} base={base} />
      {days.some(({ calls }) => calls > 0) && (
        <section>
          <h2>Spend by day</h2>
          <SpendChart days={days} capMicros={digest.capsMicros.day} />
        </section>
      )}
      <Pager
        newer={date < today ? `?date=${next}` : undefined}
        older={`?date=${previous}`}
        labels={["The day after", "The day before"]}
      />
    </div>,
  );
});
