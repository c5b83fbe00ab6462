// Why an address gave nothing, and the pages that stand in the place of the one that was asked for. None of those is
// ever the store's word.

import { attribute, closest, type Element, find, findAll } from "../formats/pages/dom.ts";
import { isUnseen } from "../formats/pages/visibility.ts";
import type { Reply } from "../request.ts";
import { compileWordList, plainWords } from "../words.ts";
import { type Html, isHtml, parseReplyHtml, TITLE_SEPARATOR, visibleText } from "./html.ts";

const PASSWORD = "it is behind a password";
const CLOSED = "the site says that it is closed for now";
export const SOFT_404 = 'it is a "not found" page, though the server answered 200';
/** A wall says little. A real page that mentions a captcha or a password says more. */
const SHORT_PAGE = 700;
const FEW_LINKS = 8;

const SIGN_IN_PATH = /\/(?:password|wp-login\.php|log-?in|sign-?in)\/?$/i;
const BOT_WORDS = compileWordList(`just a moment, one moment please, attention required, access denied, request blocked,
  you have been blocked, checking your browser, pardon our interruption, security check, ddos guard, bot verification,
  verify(?:ing)? (?:that )?you are (?:a )?human, verify(?:ing)? your connection, are you a (?:robot|human), not a robot,
  robot (?:check|challenge), (?:complete|solve) the captcha, enable javascript and cookies, request unsuccessful,
  acces refuse, zugriff verweigert, acceso denegado, accesso negato`);
const CLOSED_WORDS = compileWordList(`opening soon, coming soon, under (?:construction|maintenance), maintenance mode,
  (?:scheduled|down for|undergoing) maintenance, be back (?:soon|shortly), (?:store|shop|site) is (?:currently |temporarily )?unavailable,
  en maintenance, wartungsmodus, wartungsarbeiten, en mantenimiento, in manutenzione, em manutencao`);
const PASSWORD_WORDS = compileWordList(
  `password, protected, log in, sign in, mot de passe, passwort, contrasena, senha, wachtwoord`,
);
const MISSING_WORDS =
  compileWordList(`^404$, (?:error|erreur|fehler|errore|erro) 404, 404 error, not found, nothing (?:was )?found, no longer exists, (?:does not|doesn t) exist,
  (?:cannot|can t|could not|couldn t) (?:be found|find (?:that|the|this) page), introuvable, non trouvee, n existe pas,
  nicht gefunden, existiert nicht, no encontrad[ao], no se (?:ha )?(?:encontro|encontrado|encuentra), non trovata,
  nao encontrad[ao], niet gevonden, hittades inte, ikke fundet, nie znaleziono, не наидена, 見つかりません, 找不到`);

const ABOUT_A_PAGE = compileWordList(
  "404, ^not found, page, seite, pagina, sidan?, siden, strony, страница, ページ, 页面",
);

/** What a status other than 200 means. */
export function explainStatus(reply: Reply): PageError {
  const { status, headers } = reply;
  const answered = `the server answered ${status}`;
  if (status === 404 || status === 410) return new PageError("absent", answered, { isOrdinary: true });
  if (status === 401) return new PageError("walled", PASSWORD);
  if (headers.has("cf-mitigated")) return new BotWall("a bot wall from Cloudflare stands in front of it");
  if (headers.has("x-amzn-waf-action")) return new BotWall("a bot wall from AWS WAF stands in front of it");
  const wall = findWallInReply(reply);
  // 430 is Shopify's own, for a request that it takes for a threat.
  if (status === 403 || status === 430) return wall ?? new BotWall(`${answered}, as a bot wall or firewall does`);
  return wall ?? new PageError("failed", answered);
}

export function findWallInReply(reply: Reply): PageError | null {
  return isHtml(reply) ? findWall(parseReplyHtml(reply)) : null;
}

/** Throws for a wall or a "not found" page. */
export function refuseSubstitute(html: Html): void {
  const wall = findWall(html);
  if (wall) throw wall;
  if (saysMissing(html)) throw new PageError("absent", SOFT_404);
}

function findWall(html: Html): PageError | null {
  if (SIGN_IN_PATH.test(html.url.pathname) || asksForPassword(html)) return new PageError("walled", PASSWORD);
  if (announces(html, BOT_WORDS)) return new BotWall("a bot wall stands in front of it");
  return announces(html, CLOSED_WORDS) ? new PageError("walled", CLOSED) : null;
}

/** A shop's own page may well announce what is coming soon. A wall in front of the whole site leads nowhere. */
export function findSiteWall(html: Html): PageError | null {
  const places = new Set(html.links.map(({ url }) => url));
  return places.size >= FEW_LINKS && !SIGN_IN_PATH.test(html.url.pathname) ? null : findWall(html);
}

function saysMissing(html: Html): boolean {
  const h1 = find(html.content, "h1");
  const headings = [...html.title.split(TITLE_SEPARATOR), h1 ? visibleText(h1) : ""].map(plainWords);
  // "Parcel not found?" may well head a help page, which then has more to say.
  const isPlain = (heading: string): boolean => ABOUT_A_PAGE.test(heading) && MISSING_WORDS.test(heading);
  return headings.some(isPlain) || announces(html, MISSING_WORDS);
}

/** The words are a short page's title, heading or opening, as against something that it mentions on the way. */
function announces({ title, content }: Html, words: RegExp): boolean {
  const prose = readProse(content);
  if (prose.length >= SHORT_PAGE) return false;
  const headings = findAll(content, "h1").map((h1) => visibleText(h1));
  const opening = headings.length === 0 ? prose.slice(0, 200) : "";
  return [title, ...headings, opening].some((text) => words.test(plainWords(text)));
}

function asksForPassword({ content }: Html): boolean {
  // Many themes keep a sign-in form in every page's menu.
  const isInContent = (input: Element): boolean => closest(input, (one) => one === content || isAside(one)) === content;
  const field = findAll(content, "input[type=password]").find(isInContent);
  if (!field) return false;
  const prose = readProse(content);
  const isAboutPassword = prose.length < 80 || (prose.length < SHORT_PAGE && PASSWORD_WORDS.test(plainWords(prose)));
  return attribute(field, "name") === "post_password" || isAboutPassword;
}

function isAside(element: Element): boolean {
  const isPopUp = /modal|drawer|popup|dropdown|off-?canvas/i.test(attribute(element, "class") ?? "");
  return isPopUp || isUnseen(element) || /^(?:nav|header|footer|aside)$/.test(element.tagName);
}

function readProse(content: Element): string {
  return visibleText(content, (element) => element.tagName === "a" || isAside(element));
}

/**
 * Why an address gave nothing. `absent` and `kept_out` are the site's own word. After `walled` or `failed` the page
 * may well still be there, so what it held before must be kept.
 */
export class PageError extends Error {
  /** Nothing that the merchant needs to hear of, such as a plain 404. */
  readonly isOrdinary: boolean;

  /** `clause` completes "… was not read:". */
  constructor(
    readonly kind: "absent" | "kept_out" | "walled" | "failed",
    clause: string,
    options: ErrorOptions & { isOrdinary?: boolean } = {},
  ) {
    super(clause, options);
    this.isOrdinary = options.isOrdinary ?? false;
  }

  about(address: URL | string): string {
    return `${address} was not read: ${this.message}.`;
  }

  get isTemporary(): boolean {
    return this.kind === "walled" || this.kind === "failed";
  }
}

/** A wall that is there for crawlers, and that the merchant may be able to open. */
export class BotWall extends PageError {
  readonly found: string;

  constructor(found: string, advice = "Let the user agent Floorwalker through in the site's firewall") {
    super("walled", `${found}. ${advice}`);
    this.found = found;
  }
}
