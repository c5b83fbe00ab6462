// The console's one style sheet and one script. Their names carry their content, so they can be cached for good.

import { createHash } from "node:crypto";
import { Hono } from "hono";
import base from "./base.css?inline";
import forms from "./forms.css?inline";
import keepForms from "./keep-forms.js?raw";
import records from "./records.css?inline";
import setup from "./setup-script.js?raw";

interface Asset {
  path: string;
  type: string;
  body: string;
}

function asset(extension: string, type: string, body: string): Asset {
  const version = createHash("sha256").update(body).digest("hex").slice(0, 12);
  return { path: `/console/assets/${version}.${extension}`, type, body };
}

export const ASSETS = {
  style: asset("css", "text/css", base + forms + records),
  script: asset("js", "text/javascript", keepForms + setup),
};

export function assetRoutes(): Hono {
  const routes = new Hono();
  for (const { path, type, body } of Object.values(ASSETS)) {
    const headers = {
      "content-type": `${type}; charset=utf-8`,
      "cache-control": "public, max-age=31536000, immutable",
    };
    routes.get(path, (c) => c.body(body, 200, headers));
  }
  return routes;
}
