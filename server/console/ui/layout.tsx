// The frame around every page: its headers, the menu, what has just been done, and any state that must not be missed.

import type { Context, MiddlewareHandler } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { ReactElement, ReactNode } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import type { Config } from "../../config/schema.ts";
import { hasSampleRecords } from "../../db/store.ts";
import { describeLostSecrets } from "../../setup/stored-secrets.ts";
import { ASSETS } from "./assets.ts";
import { CONSOLE, type ConsoleContext, RequestContext, SAMPLE, useRequest } from "./context.ts";
import { Form } from "./forms.tsx";

const PASSWORD_PAGE = `${CONSOLE}/password`;

const PAGE_POLICY = [
  "default-src 'none'",
  "style-src 'self'",
  "script-src 'self'",
  "connect-src 'self'",
  "img-src data:",
  "form-action 'self'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join("; ");

export const pageHeaders: MiddlewareHandler = (c, next) => {
  c.header("content-security-policy", PAGE_POLICY);
  c.header("x-frame-options", "DENY");
  c.header("x-content-type-options", "nosniff");
  // Under `no-referrer` a browser would send our own forms with `Origin: null`.
  c.header("referrer-policy", "same-origin");
  c.header("cross-origin-opener-policy", "same-origin");
  c.header("cache-control", "no-store");
  return next();
};

/** For the one page that shows the panel, whose products' pictures are on the store's own hosts. */
export function allowRemoteImages(c: Context): void {
  c.header("content-security-policy", PAGE_POLICY.replace("img-src", "img-src https: http:"));
}

export function storeName(config: Config): string {
  return config.store.name ?? "Floorwalker";
}

export function renderHtml(document: ReactElement): string {
  return `<!doctype html>${renderToStaticMarkup(document)}`;
}

interface DocumentProps {
  title: string;
  config: Config;
  /** What the header has beside the store's name. */
  header?: ReactNode;
  children: ReactNode;
}

function HtmlDocument({ title, config, header, children }: DocumentProps): ReactElement {
  return (
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${title} · ${storeName(config)}`}</title>
        <link rel="icon" href="data:," />
        <link rel="stylesheet" href={ASSETS.style.path} />
      </head>
      <body>
        <header>
          <p className="store">{storeName(config)}</p>
          {header}
        </header>
        <main>{children}</main>
      </body>
    </html>
  );
}

/** A page that needs no session, and so has no menu. */
export function renderPublicPage(config: Config, title: string, page: ReactNode): string {
  return renderHtml(
    <HtmlDocument title={title} config={config}>
      <h1>{title}</h1>
      {page}
    </HtmlDocument>,
  );
}

const HISTORY_PAGES = {
  Today: "",
  Cases: "/cases",
  Conversations: "/conversations",
  Earnings: "/earnings",
  Spend: "/spend",
};
const SETTING_PAGES = { Knowledge: "/knowledge", Answers: "/answers", Verbs: "/verbs", Setup: "/setup", Log: "/log" };

/** A redirect names one of these, so an address can never put words of its own on the page. */
const FLASH_MESSAGES = {
  saved: "Saved. It holds from now on.",
  tested: "The test was sent, and this is saved. Check that it has arrived.",
  disconnected: "That is removed. What it read stays until you remove it on the Knowledge page.",
  published: "The answer is published, and is quoted word for word from now on.",
  replaced: "The answer is published, and the earlier answer to that question is withdrawn.",
  missed:
    "The answer is published, but the shopper's own wording does not find it yet. Put their words in the question.",
  withdrawn: "The answer is withdrawn, and is no longer quoted.",
  delayed: "Saved. The records are busy, so shoppers will see the change within ten minutes.",
  removed: "The source is removed, with its records.",
  discarded: "The upload is discarded. No shopper saw any of it.",
  replied: "The case is answered.",
  recorded: "That is recorded.",
  retrying: "It is being tried again now.",
  closed: "The case is closed.",
  approved: "The refund is approved. Its state is below.",
};

export function redirectWithFlash(c: ConsoleContext, path: string, done: keyof typeof FLASH_MESSAGES): Response {
  const [page = "", section] = path.split("#");
  const separator = page.includes("?") ? "&" : "?";
  return c.redirect(`${CONSOLE}${page}${separator}done=${done}${section ? `&in=${section}#${section}` : ""}`, 303);
}

/** What the last form did. A long page shows it in the section that the browser has scrolled to. */
export function Flash({ section }: { section?: string }): ReactElement | undefined {
  const c = useRequest();
  const done = Object.entries(FLASH_MESSAGES).find(([name]) => name === c.req.query("done"));
  if (!done || c.req.query("in") !== section) return undefined;
  return (
    <p className="note good" role="status">
      {done[1]}
    </p>
  );
}

export function showPage(c: ConsoleContext, title: string, page: ReactNode, status?: ContentfulStatusCode): Response {
  const { services, base, refusal } = c.var;
  const document = (
    <RequestContext value={c}>
      <HtmlDocument title={base === SAMPLE ? `Sample: ${title}` : title} config={services.config()} header={<Menu />}>
        {hasSampleRecords(services.store) && <SampleNote />}
        <Warnings />
        <h1>{title}</h1>
        <Flash />
        {page}
        <script type="module" src={ASSETS.script.path} />
      </HtmlDocument>
    </RequestContext>
  );
  return c.html(renderHtml(document), status ?? (refusal ? 400 : 200));
}

export function showNotFound(c: ConsoleContext, sentence = "There is no such page."): Response {
  return showPage(c, "Not found", <p>{sentence}</p>, 404);
}

function isCurrentPage(path: string, base: string, page: string): boolean {
  return page === "" ? path === base : path.startsWith(base + page);
}

function Menu(): ReactElement {
  const c = useRequest();
  const links = (root: string, pages: Record<string, string>): ReactElement[] =>
    Object.entries(pages).map(([name, page]) => (
      <a key={name} href={root + page} aria-current={isCurrentPage(c.req.path, root, page) ? "page" : undefined}>
        {name}
      </a>
    ));
  return (
    <>
      <Form action="/sign-out" fields={{ careful: "yes" }} isAlwaysOpen submit="Sign out" look="plain" />
      <nav aria-label="Console">
        <div>{links(c.var.base, HISTORY_PAGES)}</div>
        <div>{links(CONSOLE, SETTING_PAGES)}</div>
      </nav>
    </>
  );
}

function Warnings(): ReactElement {
  const c = useRequest();
  const { services, session } = c.var;
  const lostSecrets = describeLostSecrets(services, services.environment);
  return (
    <>
      {services.isPaused() && (
        <p className="note warn">
          Paused: no model call is made, and code answers shoppers by itself.{" "}
          <a href={`${CONSOLE}/verbs`}>Change this</a>
        </p>
      )}
      {!session.hasPassword && !hasSampleRecords(services.store) && c.req.path !== PASSWORD_PAGE && (
        <p className="note warn">
          The console has no password yet, so you could be locked out. <a href={PASSWORD_PAGE}>Choose one</a>
        </p>
      )}
      {lostSecrets && (
        <p className="note bad">
          {lostSecrets} <a href={`${CONSOLE}/setup/going-live`}>See what to do</a>
        </p>
      )}
    </>
  );
}

function SampleNote(): ReactElement | undefined {
  const c = useRequest();
  const { base } = c.var;
  const page = Object.values(HISTORY_PAGES).find((one) => isCurrentPage(c.req.path, base, one));
  if (base === SAMPLE) {
    return (
      <p className="note">
        <strong>Sample history.</strong> These shoppers, orders and costs are invented, and nothing here can be changed.{" "}
        <a href={CONSOLE + (page ?? "")}>See what really happened</a>
      </p>
    );
  }
  if (page === undefined) return undefined;
  return (
    <p className="note">
      This is what really happened in the demo. <a href={SAMPLE + page}>See a month of sample history</a>
    </p>
  );
}
