// A request to the console, as its routes and its pages know it.

import type { Context } from "hono";
import { createContext, use } from "react";
import type { StateDb } from "../../db/state.ts";
import type { Services } from "../../setup/services.ts";

export const CONSOLE = "/console";
export const SAMPLE = "/console/sample";

export type Fields = Record<string, string | undefined>;

export interface Refusal {
  problem: string;
  faults?: { name: string; issue: string }[];
}

export type AuditAction =
  | "sign_in"
  | "sign_out"
  | "verb"
  | "pause"
  | "setting"
  | "import"
  | "knowledge"
  | "answer"
  | "case"
  | "refund"
  | "outbox";

/** Writes one session's entries. `detail` is a sentence that holds nothing of a shopper's. */
export type Audit = (transaction: StateDb, action: AuditAction, detail: string) => Promise<void>;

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
    /** What a form sent. A field that was left empty is there, as undefined. */
    fields: Fields;
    /** Why that form was refused, once it has been. */
    refusal?: Refusal;
  };
}

export type ConsoleContext = Context<ConsoleEnv>;
export type Handler = (c: ConsoleContext) => Response | Promise<Response>;

/** It is empty on a public page. */
export const RequestContext = createContext<ConsoleContext | undefined>(undefined);

export function useRequest(): ConsoleContext {
  const c = use(RequestContext);
  if (!c) throw new Error("This component needs a session, and was drawn on a public page");
  return c;
}

export function useServices(): Services {
  return useRequest().var.services;
}
