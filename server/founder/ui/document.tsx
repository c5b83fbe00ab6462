import type { ReactElement, ReactNode } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import type { Config } from "../../shop/config-schema.ts";
import { ASSETS } from "./assets.ts";

interface DocumentProps {
  title: string;
  config: Config;
  children: ReactNode;
}

export function storeName(config: Config): string {
  return config.store.name ?? "Floorwalker";
}

export function Document({ title, config, children }: DocumentProps): ReactElement {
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
export function PublicPage({ title, config, children }: DocumentProps): ReactElement {
  return (
    <Document title={title} config={config}>
      <header>
        <p className="store">{storeName(config)}</p>
      </header>
      <main>
        <h1>{title}</h1>
        {children}
      </main>
    </Document>
  );
}

export function htmlOf(document: ReactElement): string {
  return `<!doctype html>${renderToStaticMarkup(document)}`;
}
