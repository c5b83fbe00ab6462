// The demo store's own website. It is mounted at "/" beside the API, so it claims only the paths named here.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Context, Hono } from "hono";
import type { ReactElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import type { Product } from "../../tools/catalog/records.ts";
import { groupByCategory } from "./catalog.ts";
import { HomePage } from "./home-page.tsx";
import { Layout, MissingPage } from "./layout.tsx";
import { PolicyPage, readPolicies } from "./policies.tsx";
import { ProductPage } from "./product-page.tsx";

const SVG = "image/svg+xml";
const CSS = "text/css; charset=utf-8";
const ASSET_TYPES = {
  "style.css": CSS,
  "home.css": CSS,
  "product.css": CSS,
  "policy.css": CSS,
  "favicon.svg": SVG,
};

/** `products` are the published records in catalog order, and `folder` is the absolute path of demo/. */
export function demoStorefront({ products, folder }: { products: Product[]; folder: string }): Hono {
  const categories = groupByCategory(products);
  const policies = readPolicies(join(folder, "exports", "pages"));
  const images = readImages(join(folder, "images"));
  const app = new Hono();

  function show(c: Context, title: string, page: ReactElement, status: 200 | 404 = 200): Response {
    const html = renderToStaticMarkup(
      <Layout title={title} categories={categories}>
        {page}
      </Layout>,
    );
    return c.html(`<!doctype html>${html}`, status);
  }

  function showMissing(c: Context): Response {
    return show(c, "Page not found", <MissingPage />, 404);
  }

  app.get("/", (c) => show(c, "Custom-printed goods for business", <HomePage categories={categories} />));

  app.get("/products/:id", (c) => {
    const product = products.find(({ id }) => id === c.req.param("id"));
    if (!product) return showMissing(c);
    const category = categories.find((candidate) => candidate.products.includes(product));
    return show(c, product.title, <ProductPage product={product} category={category} />);
  });

  app.get("/pages/:slug", (c) => {
    const policy = policies.get(c.req.param("slug"));
    return policy ? show(c, policy.title, <PolicyPage policy={policy} path={c.req.path} />) : showMissing(c);
  });

  app.get("/images/:file", (c) => {
    const image = images.get(c.req.param("file"));
    return image ? c.body(image, 200, { "Content-Type": SVG, "Cache-Control": "max-age=3600" }) : showMissing(c);
  });

  for (const [file, type] of Object.entries(ASSET_TYPES)) {
    const body = readFileSync(join(folder, "storefront", file), "utf8");
    app.get(`/${file}`, (c) => c.body(body, 200, { "Content-Type": type }));
  }
  app.get("/favicon.ico", (c) => c.redirect("/favicon.svg"));

  return app;
}

/** Read once and looked up by name, so that no part of a request ever becomes a file path. */
function readImages(folder: string): Map<string, string> {
  const files = readdirSync(folder).filter((file) => file.endsWith(".svg"));
  return new Map(files.map((file) => [file, readFileSync(join(folder, file), "utf8")]));
}
