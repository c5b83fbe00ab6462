import type { MiddlewareHandler } from "hono";

const COMMON_HEADERS = {
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "x-frame-options": "DENY",
};

/** For everything but a page, which sets a policy of its own: if a browser is led to open it, nothing in it runs. */
const NON_PAGE_POLICY = "default-src 'none'; frame-ancestors 'none'";

/** A route's own value stands. HSTS is left to the proxy that ends the TLS, which knows whether the host can keep it. */
export const securityHeaders: MiddlewareHandler = async (c, next) => {
  await next();
  const { headers } = c.res;
  const isPage = headers.get("content-type")?.startsWith("text/html");
  const wanted = isPage ? COMMON_HEADERS : { ...COMMON_HEADERS, "content-security-policy": NON_PAGE_POLICY };
  for (const [name, value] of Object.entries(wanted)) if (!headers.has(name)) headers.set(name, value);
};
