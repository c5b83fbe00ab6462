// The page that a reply's mail links to. It only hosts the panel, which reads the token from the fragment.

import { Hono } from "hono";
import type { Config } from "../config/schema.ts";
import { ASSETS } from "../console/ui/assets.ts";
import { allowRemoteImages, pageHeaders, renderHtml } from "../console/ui/layout.tsx";
import { resolveLanguage } from "../languages/wording.ts";
import { panelTable } from "./widget.ts";

export function threadPageRoute(config: () => Config): Hono {
  return new Hono().get("/thread", pageHeaders, (c) => {
    const { language, direction, lines } = panelTable(config(), resolveLanguage(config(), c.req.query("lang")));
    const { name, url } = config().store;
    const title = name ?? lines.reply;
    allowRemoteImages(c);
    const page = (
      <html lang={language} dir={direction}>
        <head>
          <meta charSet="utf-8" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <meta name="robots" content="noindex" />
          <title>{title}</title>
          <link rel="icon" href="data:," />
          <link rel="stylesheet" href={ASSETS.style.path} />
        </head>
        <body>
          <main>
            <h1>{title}</h1>
            <p>{url && <a href={url}>{new URL(url).host}</a>}</p>
          </main>
          <script src="widget.js" data-open="true" data-launcher="true" />
        </body>
      </html>
    );
    return c.html(renderHtml(page));
  });
}
