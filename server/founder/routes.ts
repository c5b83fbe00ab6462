import { Hono } from "hono";
import type { Installation } from "../installation.ts";

export function founderRoutes(_installation: Installation): Hono {
  return new Hono();
}
