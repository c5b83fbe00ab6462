// What the widget costs a page, in Chromium: before the shopper shows intent, and in all.

import type { Page } from "playwright-core";
import { TABLES } from "../server/languages/wording.ts";
import { launchChromium, showStorefront } from "./support/browser.ts";
import { type Finding, median, report } from "./support/report.ts";
import { serve, shopWith } from "./support/stage.ts";

const LOADER_BYTES = 3000;
const PANEL_BYTES = 90_000;
const LOADS = 7;
const SETTLE_MS = 700;
const IDLE_MS = 5000;

interface Load {
  requests: string[];
  stored: number;
  layoutShift: number;
  /** The CPU time that the page's main thread spent. */
  busyMs: number;
}

const shop = await shopWith([]);
const { url: server } = await serve(shop);
const browser = await launchChromium();

/** The tag is added once the page has settled, so only the tag is measured. */
async function openStorefront(lang: string): Promise<Page> {
  const page = await browser.newPage();
  await showStorefront(page, server, lang);
  await page.waitForTimeout(SETTLE_MS);
  return page;
}

async function addTag(page: Page): Promise<void> {
  await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { src: "/widget.js" }));
  });
  await page.waitForTimeout(SETTLE_MS);
}

function watchRequests(page: Page): string[] {
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  return requests;
}

function layoutShiftOf(page: Page): Promise<number> {
  return page.evaluate(() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "layout-shift", buffered: true });
    return observer.takeRecords().reduce((sum, entry) => sum + entry.toJSON().value, 0);
  });
}

async function measureBusyMs(page: Page, work: () => Promise<void>): Promise<number> {
  const session = await page.context().newCDPSession(page);
  // Thread time, and not the clock's, so that a busy machine does not make a long task of a short one.
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  await work();
  const { metrics } = await session.send("Performance.getMetrics");
  await session.detach();
  return (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN) * 1000;
}

/** The launcher keeps looking for bars under it. */
async function idleFinding(): Promise<Finding> {
  const page = await openStorefront("en");
  const measureShare = async () => (await measureBusyMs(page, () => page.waitForTimeout(IDLE_MS))) / IDLE_MS;
  const bare = await measureShare();
  await addTag(page);
  const share = await measureShare();
  await page.close();
  const measured = `${(share * 100).toFixed(2)}%, and ${(bare * 100).toFixed(2)}% without the tag`;
  return { what: "Main thread, while idle", measured, target: "under 1%", isMet: share < 0.01 };
}

async function loadWithoutIntent(): Promise<Load> {
  const page = await openStorefront("en");
  const requests = watchRequests(page);
  const busyMs = await measureBusyMs(page, () => addTag(page));
  await page.getByRole("button", { name: "Ask" }).waitFor();
  const keys = await page.evaluate(() => sessionStorage.length + localStorage.length);
  const load = {
    requests,
    stored: keys + (await page.context().cookies()).length,
    layoutShift: await layoutShiftOf(page),
    busyMs,
  };
  await page.close();
  return load;
}

/** Everything that a hover fetches, and then any file that opening the panel still needs. */
async function filesAfterIntent(lang: string): Promise<{ onHover: string[]; onOpen: string[] }> {
  const page = await openStorefront(lang);
  await addTag(page);
  const requests = watchRequests(page);
  await page.getByRole("button").hover();
  await page.waitForTimeout(SETTLE_MS);
  const onHover = requests.splice(0);
  await page.getByRole("button").click();
  await page.getByRole("dialog").waitFor();
  await page.close();
  return { onHover, onOpen: requests.filter((url) => !url.includes("/v1/")) };
}

/** As the server sends them. */
async function bytesOf(urls: string[], encoding: string): Promise<number> {
  let bytes = 0;
  for (const url of urls) {
    const response = await fetch(url, { headers: { "accept-encoding": encoding } });
    await response.arrayBuffer();
    bytes += Number(response.headers.get("content-length") ?? Number.NaN);
  }
  return bytes;
}

async function sizeFinding(what: string, urls: string[], most: number): Promise<Finding> {
  const [gzip, brotli] = [await bytesOf(urls, "gzip"), await bytesOf(urls, "br")];
  const measured = `${gzip} B gzipped, ${brotli} B brotli`;
  return { what, measured, target: `at most ${most} B gzipped`, isMet: gzip > 0 && gzip <= most };
}

function exactly(what: string, measured: number, target: number): Finding {
  return { what, measured: String(measured), target: String(target), isMet: measured === target };
}

const loads: Load[] = [];
for (let run = 0; run < LOADS; run++) loads.push(await loadWithoutIntent());
const worst = (figureOf: (load: Load) => number): number => Math.max(...loads.map(figureOf));
const mostBusyMs = worst(({ busyMs }) => busyMs);
const findings: Finding[] = [
  exactly(
    "Requests before intent",
    worst(({ requests }) => requests.length),
    1,
  ),
  await sizeFinding("Size before intent", loads[0]?.requests ?? [], LOADER_BYTES),
  exactly(
    "Cookies and storage keys",
    worst(({ stored }) => stored),
    0,
  ),
  exactly(
    "Layout shift",
    worst(({ layoutShift }) => layoutShift),
    0,
  ),
  {
    what: "Main thread, all tasks together",
    measured: `${median(loads.map(({ busyMs }) => busyMs)).toFixed(1)} ms, at worst ${mostBusyMs.toFixed(1)}`,
    target: "under one long task, 50 ms",
    isMet: mostBusyMs < 50,
  },
  await idleFinding(),
];
let lateFiles = 0;
for (const language of Object.keys(TABLES)) {
  const { onHover, onOpen } = await filesAfterIntent(language);
  findings.push(await sizeFinding(`Size after intent, ${language}`, [...onHover, ...onOpen], PANEL_BYTES));
  lateFiles += onOpen.length;
}
report([...findings, exactly("Files that a hover did not fetch", lateFiles, 0)]);
await browser.close();
await shop.close();
