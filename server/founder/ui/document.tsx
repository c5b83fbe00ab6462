import type { ReactElement, ReactNode } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import type { Config } from "../../shop/config-schema.ts";
import { ASSETS } from "./assets.ts";

interface PageProps {
  title: string;
  config: Config;
  children: ReactNode;
}

export function storeName(config: Config): string {
  return config.store.name ?? "Floorwalker";
}

export function HtmlDocument({ title, config, children }: PageProps): ReactElement {
  return (
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${title} · ${storeName(config)}`}</title>
        <link rel="icon" href="data:," />
        <link rel="stylesheet" href={ASSETS.style.path} />
      </head>
      <body>{children}</body>
    </html>
  );
}

/** A page that needs no session, and so has no menu. */
export function PublicPage({ title, config, children }: PageProps): ReactElement {
  return (
    <HtmlDocument title={title} config={config}>
      <header>
        <p className="store">{storeName(config)}</p>
      </header>
      <main>
        <h1>{title}</h1>
        {children}
      </main>
    </HtmlDocument>
  );
}

export function renderHtml(document: ReactElement): string {
  return `<!doctype html>${renderToStaticMarkup(document)}`;
}
