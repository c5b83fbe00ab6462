import { Hono } from "hono";
import type { Desk } from "../desk/desk.ts";

/** Mounted under /v1, behind the origin guard. */
export function caseRoutes(_desk: Desk): Hono {
  return new Hono();
}
