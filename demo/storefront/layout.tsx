import type { ReactElement, ReactNode } from "react";
import type { Category } from "./catalog.ts";
import { POLICY_LINKS, SHOP } from "./shop.ts";

interface LayoutProps {
  title: string;
  categories: Category[];
  children: ReactNode;
}

export function Layout({ title, categories, children }: LayoutProps): ReactElement {
  return (
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="robots" content="noindex" />
        <title>{`${title} | ${SHOP.name}`}</title>
        <link rel="icon" href="/favicon.svg" type="image/svg+xml" />
        <link rel="stylesheet" href="/style.css" />
        <link rel="stylesheet" href="/home.css" />
        <link rel="stylesheet" href="/product.css" />
        <link rel="stylesheet" href="/policy.css" />
      </head>
      <body>
        <Header categories={categories} />
        <main className="column">{children}</main>
        <Footer categories={categories} />
        <WidgetTag />
      </body>
    </html>
  );
}

/** React moves an async script into the head. Raw markup keeps the tag last, as a merchant would paste it. */
function WidgetTag(): ReactElement {
  return <div dangerouslySetInnerHTML={{ __html: '<script async src="/widget.js"></script>' }} />;
}

function Header({ categories }: { categories: Category[] }): ReactElement {
  return (
    <header className="header">
      <p className="demo-strip">This is an invented demo store. Nothing is for sale.</p>
      <div className="column masthead">
        <a className="wordmark" href="/">
          <img src="/favicon.svg" alt="" width={32} height={32} />
          {SHOP.name}
        </a>
        <nav className="help-links" aria-label="Help">
          <PolicyLinks />
        </nav>
      </div>
      <nav className="column category-links" aria-label="Categories">
        <CategoryLinks categories={categories} />
      </nav>
    </header>
  );
}

function Footer({ categories }: { categories: Category[] }): ReactElement {
  return (
    <footer className="footer">
      <div className="column">
        <div className="footer-contact">
          <h2>{SHOP.name}</h2>
          <p>{SHOP.email}</p>
          <p>{SHOP.phone}</p>
          <p>Monday to Friday, 9 a.m. to 5 p.m. Eastern</p>
        </div>
        <nav aria-label="Categories, in the footer">
          <h2>Shop</h2>
          <CategoryLinks categories={categories} />
        </nav>
        <nav aria-label="Help, in the footer">
          <h2>Help</h2>
          <PolicyLinks />
        </nav>
      </div>
    </footer>
  );
}

function CategoryLinks({ categories }: { categories: Category[] }): ReactElement[] {
  return categories.map(({ name, anchor }) => (
    <a key={anchor} href={`/#${anchor}`}>
      {name}
    </a>
  ));
}

export function PolicyLinks({ currentPath }: { currentPath?: string }): ReactElement[] {
  return POLICY_LINKS.map(({ label, href }) => (
    <a key={href} href={href} aria-current={href === currentPath ? "page" : undefined}>
      {label}
    </a>
  ));
}

/** The widget itself asks the question of any element with `data-floorwalker`. */
export function Questions({ questions }: { questions: string[] }): ReactElement {
  return (
    <div className="questions">
      {questions.map((question) => (
        <button key={question} type="button" data-floorwalker={question}>
          {question}
        </button>
      ))}
    </div>
  );
}

export function MissingPage(): ReactElement {
  return (
    <section className="missing">
      <h1>Page not found</h1>
      <p>There is nothing at this address.</p>
      <a className="button" href="/">
        Back to the store
      </a>
    </section>
  );
}
