// Who is looking at the console, as its routes and its pages know them.

import type { Context } from "hono";
import { createContext, use } from "react";
import type { Services } from "../../setup/services.ts";
import type { Audit } from "../auth/audit.ts";

export const CONSOLE = "/console";
export const SAMPLE = "/console/sample";

interface Session {
  id: string;
  /** Every form carries it. Another site can make a browser send the cookie, but cannot read this. */
  formToken: string;
  audit: Audit;
  hasPassword: boolean;
}

export interface ConsoleEnv {
  Variables: {
    /** The store's own, or under SAMPLE the demo's sample history. */
    services: Services;
    base: typeof CONSOLE | typeof SAMPLE;
    session: Session;
  };
}

export type ConsoleContext = Context<ConsoleEnv>;

interface Viewer {
  base: string;
  formToken: string;
  timezone: string;
}

export const ViewerContext = createContext<Viewer>({ base: CONSOLE, formToken: "", timezone: "UTC" });

export function useViewer(): Viewer {
  return use(ViewerContext);
}
