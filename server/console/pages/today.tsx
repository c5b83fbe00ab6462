// The console's front page is the digest.

import { Hono } from "hono";
import { RECENT_DAYS, readDigest } from "../../digest/digest.ts";
import { updateEarnings } from "../../digest/earnings.ts";
import { DigestView } from "../../digest/render.tsx";
import { formatDay } from "../../format.ts";
import { readDailySpend } from "../../meter/spend.ts";
import { addDays, storeToday } from "../../time.ts";
import type { ConsoleEnv } from "../ui/context.ts";
import { showPage } from "../ui/layout.tsx";
import { Pager } from "../ui/lists.tsx";
import { readDayParam } from "../ui/requests.ts";
import { catchUp } from "./catch-up.tsx";
import { SpendChart } from "./spend.tsx";
import { LocalModelStatus } from "./verbs.tsx";

export const todayRoutes = new Hono<ConsoleEnv>().get("/", async (c) => {
  const { services, base } = c.var;
  const today = storeToday(services);
  const asked = readDayParam(c, "date");
  const date = asked && asked < today ? asked : today;
  const delayNote = await catchUp((budgetMs) => updateEarnings(services, date, RECENT_DAYS, budgetMs));
  const digest = await readDigest(services, date);
  const days = await readDailySpend(services.state.db, date, RECENT_DAYS, services.now());
  const newer = date < today ? `?date=${addDays(date, 1)}` : undefined;
  const page = (
    <div className="digest">
      {services.embeddings.status.failure && <LocalModelStatus status={services.embeddings.status} />}
      {delayNote}
      <DigestView digest={digest} base={base} />
      <SpendChart days={days} capMicros={digest.capsMicros.day} />
      <Pager newer={newer} older={`?date=${addDays(date, -1)}`} labels={["The day after", "The day before"]} />
    </div>
  );
  return showPage(c, date === today ? `Today so far, ${formatDay(date)}` : formatDay(date), page);
});
