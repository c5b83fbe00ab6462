/** How one try at delivery ended. */
export type DeliveryResult =
  | { kind: "done" }
  /** `refused` is final. `unreachable` is about the server, so the rows behind this one would fare no better. */
  | { kind: "refused" | "deferred" | "unreachable"; cause: string };
