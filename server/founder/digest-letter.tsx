import { renderToStaticMarkup } from "react-dom/server";
import type { Message } from "../desk/outbox/queue.ts";
import type { Shop } from "../shop/open.ts";
import { consoleUrl } from "./address.ts";
import { formatPeriod, summarizeDigest } from "./digest/outline.ts";
import { buildDigest } from "./digest.ts";
import { formatDigest } from "./digest-text.ts";
import { DigestView, SHORT_LIST_LENGTH, type Styles } from "./digest-view.tsx";

const GREY = "#5c6370";
const BLUE = "#1f4fd8";
const RULE = "1px solid #e3e5e8";
const CELL = { padding: "8px 0", borderTop: RULE };
const FIGURE = { ...CELL, paddingLeft: 8, textAlign: "right", fontVariantNumeric: "tabular-nums" } as const;

const STYLES: Styles = {
  heading: { margin: "24px 0 8px", fontSize: 16 },
  table: { width: "100%", borderCollapse: "collapse", fontSize: 15 },
  label: { ...CELL, textAlign: "left", fontWeight: 400 },
  figure: FIGURE,
  aside: { ...FIGURE, color: GREY, fontSize: 14 },
  list: { margin: 0, padding: 0, listStyle: "none" },
  item: { ...CELL, margin: 0, overflow: "hidden" },
  sentence: { ...CELL, margin: 0 },
  note: { color: GREY, fontSize: 14 },
  link: { color: BLUE, whiteSpace: "nowrap", float: "right", marginLeft: 12 },
  good: { color: "#17693a", fontWeight: 600 },
  warn: { color: "#8a5300", fontWeight: 600 },
  bad: { color: "#b3261e", fontWeight: 600 },
};

const PAGE = {
  maxWidth: 600,
  margin: "0 auto",
  padding: 16,
  color: "#1a1d21",
  font: "15px/1.4 -apple-system, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif",
  overflowWrap: "anywhere",
} as const;

export async function buildDigestMail(shop: Shop, day: string): Promise<Message> {
  const digest = await buildDigest(shop, day);
  const base = await consoleUrl(shop, shop.state.db);
  const store = digest.store ?? "Floorwalker";
  const subject = `${summarizeDigest(digest)} (${formatPeriod(digest)})`;
  const link = base && `${base}?date=${day}`;
  const page = (
    <html lang="en">
      <head>
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{subject}</title>
      </head>
      <body style={{ margin: 0, background: "#fff" }}>
        <main>
          <div style={PAGE}>
            <h1 style={{ margin: 0, fontSize: 20 }}>{store}</h1>
            <div style={STYLES.note}>{formatPeriod(digest)}</div>
            <DigestView digest={digest} base={base} styles={STYLES} />
            {link && (
              <p style={{ margin: "24px 0 0" }}>
                <a href={link} style={{ color: BLUE }}>
                  Open the console
                </a>
              </p>
            )}
          </div>
        </main>
      </body>
    </html>
  );
  return {
    subject,
    text: [formatDigest(digest, SHORT_LIST_LENGTH), link].filter(Boolean).join("\n\n"),
    html: `<!doctype html>${renderToStaticMarkup(page)}`,
  };
}
