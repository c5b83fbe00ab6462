// The page that was asked for, kept until the founder has signed in.

import type { Context } from "hono";
import { deleteCookie, getCookie } from "hono/cookie";
import type { Config } from "../../config/schema.ts";
import { MINUTE_MS } from "../../time.ts";
import { COOKIE_PATH, LINK_MINUTES, setConsoleCookie } from "./sessions.ts";

const COOKIE = "floorwalker_next";
const MAX_LENGTH = 1000;

/** Only the path and query of a page inside the console come back, so the result can never lead to another site. */
export function toConsolePath(address: string | undefined): string | undefined {
  const url = address && address.length <= MAX_LENGTH && URL.parse(address, "http://console.invalid");
  if (!url || !/^\/console(?:\/|$)/.test(url.pathname) || /^\/console\/sign-/.test(url.pathname)) return undefined;
  const path = url.pathname + url.search;
  // The front page is nobody's particular wish, and a new store has a better one to land on.
  return /^\/console\/?$/.test(path) ? undefined : path;
}

/** For a refused request. Forms carry the result; the cookie is for a link from `floorwalker login`, which cannot. */
export function rememberDestination(c: Context, config: Config): string | undefined {
  const path = toConsolePath(c.req.method === "POST" ? c.req.header("referer") : c.req.url);
  if (path) setConsoleCookie(c, config, COOKIE, path, LINK_MINUTES * MINUTE_MS);
  return path;
}

export function takeDestination(c: Context, carried: string | undefined): string | undefined {
  const remembered = getCookie(c, COOKIE);
  if (remembered) deleteCookie(c, COOKIE, { path: COOKIE_PATH });
  return toConsolePath(carried ?? remembered);
}
