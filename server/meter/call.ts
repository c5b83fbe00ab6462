// What the rest of the server may ask of the meter, and what it gets back. No caller sees the key or the client.

import type Anthropic from "@anthropic-ai/sdk";
import type { ApiFailure } from "./failures.ts";
import type { Cap } from "./ledger.ts";

export type ModelMessage = Anthropic.MessageParam;
export type ModelReply = Anthropic.Message;

/** What a caller may choose. The model, the output limit and everything else that sets the price are the meter's. */
export interface Prompt {
  system: Anthropic.TextBlockParam[];
  tools: Anthropic.Tool[];
  messages: ModelMessage[];
  /** The JSON Schema of the last message. */
  answerSchema: Record<string, unknown>;
}

export interface Call extends Prompt {
  /** Output tokens of the earlier replies whose thinking is passed back in `messages`. */
  thinkingTokens: number;
  visitor: string;
  turnId: string;
  /** After this time nobody is waiting, so a failed call is not tried again. */
  wantedUntil: number;
}

export type Unavailable = `${Cap}_cap` | ApiFailure | "ledger_down";
export type CallResult = { kind: "reply"; reply: ModelReply } | { kind: "unavailable"; reason: Unavailable };

export type CheckResult = { ok: true; holdMicros: number } | { ok: false; reason: ApiFailure; cause: string };

export interface Meter {
  hasKey(): boolean;
  /** Never throws. It takes no abort signal: a call runs to its end, so that its real cost is known. */
  send(call: Call): Promise<CallResult>;
  /** Has the API count this prompt's tokens, which is free, and which it refuses as it would refuse the call. */
  check(prompt: Prompt): Promise<CheckResult>;
}
