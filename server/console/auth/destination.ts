// The page that was asked for, kept until the founder has signed in.

import { deleteCookie, getCookie } from "hono/cookie";
import { MINUTE_MS } from "../../time.ts";
import type { ConsoleContext } from "../ui/context.ts";
import { COOKIE_PATH, LINK_MINUTES, setConsoleCookie } from "./sessions.ts";

const COOKIE = "floorwalker_next";
const MAX_LENGTH = 1000;

/** Only the path and query of a page inside the console come back, so the result can never lead to another site. */
export function toConsolePath(address: string | undefined): string | undefined {
  const url = address && address.length <= MAX_LENGTH && URL.parse(address, "http://console.invalid");
  if (!url || !/^\/console(?:\/|$)/.test(url.pathname) || /^\/console\/sign-/.test(url.pathname)) return undefined;
  const path = url.pathname + url.search;
  // The front page is only the default, and a new store lands on Setup instead.
  return /^\/console\/?$/.test(path) ? undefined : path;
}

/** For a refused request. Forms carry the result; the cookie is for a link from `floorwalker login`, which cannot. */
export function rememberDestination(c: ConsoleContext): string | undefined {
  const path = toConsolePath(c.req.method === "POST" ? c.req.header("referer") : c.req.url);
  if (path) setConsoleCookie(c, COOKIE, path, LINK_MINUTES * MINUTE_MS);
  return path;
}

export function takeDestination(c: ConsoleContext, carried: string | undefined): string | undefined {
  const remembered = getCookie(c, COOKIE);
  if (remembered) deleteCookie(c, COOKIE, { path: COOKIE_PATH });
  return toConsolePath(carried ?? remembered);
}
