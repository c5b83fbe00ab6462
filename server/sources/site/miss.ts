/**
 * Why an address gave nothing. `absent` and `kept_out` are the site's own word. After `walled` or `failed` the page
 * may well still be there, so what it held before must be kept.
 */
export class Miss extends Error {
  readonly kind: "absent" | "kept_out" | "walled" | "failed";
  /** Nothing that the merchant needs to hear of, such as a plain 404. */
  readonly isOrdinary: boolean;

  /** `clause` completes "… was not read:". */
  constructor(kind: Miss["kind"], clause: string, options: ErrorOptions & { isOrdinary?: boolean } = {}) {
    super(clause, options);
    this.kind = kind;
    this.isOrdinary = options.isOrdinary ?? false;
  }

  about(address: URL | string): string {
    return `${address} was not read: ${this.message}.`;
  }

  get isPassing(): boolean {
    return this.kind === "walled" || this.kind === "failed";
  }
}

/** A wall that is there for crawlers, and that the merchant may be able to open. */
export class BotWall extends Miss {
  readonly found: string;

  constructor(found: string, advice = "Let the user agent Floorwalker through in the site's firewall") {
    super("walled", `${found}. ${advice}`);
    this.found = found;
  }
}
