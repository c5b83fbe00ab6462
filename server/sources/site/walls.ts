// Pages that stand in the place of the one that was asked for. None of them is ever the store's word.

import { attribute, type Element, elementsIn, firstIn, isElement, titleIn } from "../pages/dom.ts";
import { contentOf, isUnseen } from "../pages/visibility.ts";
import type { Reply } from "../request.ts";
import { type Html, htmlIn, isHtml, siteLinksIn, textIn, titleParts } from "./html.ts";
import { BotWall, Miss } from "./miss.ts";
import { anyOf, plainWords } from "./words.ts";

const PASSWORD = "it is behind a password";
const CLOSED = "the site says that it is closed for now";
/** A wall says little. A real page that mentions a captcha or a password says more. */
const SHORT_PAGE = 700;
const FEW_LINKS = 8;

const SIGN_IN_PATH = /\/(?:password|wp-login\.php|log-?in|sign-?in)\/?$/i;
const BOT_WORDS = anyOf(`just a moment, one moment please, attention required, access denied, request blocked,
  you have been blocked, checking your browser, pardon our interruption, security check, ddos guard, bot verification,
  verify(?:ing)? (?:that )?you are (?:a )?human, verify(?:ing)? your connection, are you a (?:robot|human), not a robot,
  robot (?:check|challenge), (?:complete|solve) the captcha, enable javascript and cookies, request unsuccessful,
  acces refuse, zugriff verweigert, acceso denegado, accesso negato`);
const CLOSED_WORDS = anyOf(`opening soon, coming soon, under (?:construction|maintenance), maintenance mode,
  (?:scheduled|down for|undergoing) maintenance, be back (?:soon|shortly), (?:store|shop|site) is (?:currently |temporarily )?unavailable,
  en maintenance, wartungsmodus, wartungsarbeiten, en mantenimiento, in manutenzione, em manutencao`);
const PASSWORD_WORDS = anyOf(
  `password, protected, log in, sign in, mot de passe, passwort, contrasena, senha, wachtwoord`,
);
const MISSING_WORDS =
  anyOf(`^404$, (?:error|erreur|fehler|errore|erro) 404, 404 error, not found, nothing (?:was )?found, no longer exists, (?:does not|doesn t) exist,
  (?:cannot|can t|could not|couldn t) (?:be found|find (?:that|the|this) page), introuvable, non trouvee, n existe pas,
  nicht gefunden, existiert nicht, no encontrad[ao], no se (?:ha )?(?:encontro|encontrado|encuentra), non trovata,
  nao encontrad[ao], niet gevonden, hittades inte, ikke fundet, nie znaleziono, не наидена, 見つかりません, 找不到`);

const ABOUT_A_PAGE = anyOf("404, ^not found, page, seite, pagina, sidan?, siden, strony, страница, ページ, 页面");

/** What a status other than 200 means. */
export function refusalIn(reply: Reply): Miss {
  const { status, headers } = reply;
  const answered = `the server answered ${status}`;
  if (status === 404 || status === 410) return new Miss("absent", answered, { isOrdinary: true });
  if (status === 401) return new Miss("walled", PASSWORD);
  if (headers.has("cf-mitigated")) return new BotWall("a bot wall from Cloudflare stands in front of it");
  if (headers.has("x-amzn-waf-action")) return new BotWall("a bot wall from AWS WAF stands in front of it");
  const wall = wallIn(reply);
  // 430 is Shopify's own, for a request that it takes for a threat.
  if (status === 403 || status === 430) return wall ?? new BotWall(`${answered}, as a bot wall or firewall does`);
  return wall ?? new Miss("failed", answered);
}

export function wallIn(reply: Reply): Miss | null {
  return isHtml(reply) ? wallOn(htmlIn(reply)) : null;
}

export function wallOn(html: Html): Miss | null {
  if (SIGN_IN_PATH.test(html.url.pathname) || asksForPassword(html)) return new Miss("walled", PASSWORD);
  if (announces(html, BOT_WORDS)) return new BotWall("a bot wall stands in front of it");
  return announces(html, CLOSED_WORDS) ? new Miss("walled", CLOSED) : null;
}

/** A shop's own page may well announce what is coming soon. A wall in front of the whole site leads nowhere. */
export function bareWallOn(html: Html): Miss | null {
  const places = new Set(siteLinksIn(html).map(({ url }) => url));
  return places.size >= FEW_LINKS && !SIGN_IN_PATH.test(html.url.pathname) ? null : wallOn(html);
}

/** A "not found" page that came with status 200. */
export function saysMissing(html: Html): boolean {
  const h1 = firstIn(contentOf(html.root), "h1");
  const headings = [...titleParts(html), textIn(h1)].map(plainWords);
  // "Parcel not found?" may well head a help page, which then has more to say.
  const isPlain = (heading: string): boolean => ABOUT_A_PAGE.test(heading) && MISSING_WORDS.test(heading);
  return headings.some(isPlain) || announces(html, MISSING_WORDS);
}

/** The words are a short page's title, heading or opening, as against something that it mentions on the way. */
function announces(html: Html, words: RegExp): boolean {
  const content = contentOf(html.root);
  const prose = proseOf(content);
  if (prose.length >= SHORT_PAGE) return false;
  const headings = elementsIn(content, "h1").map(textIn);
  const opening = headings.length === 0 ? prose.slice(0, 200) : "";
  return [titleIn(html.root), ...headings, opening].some((text) => words.test(plainWords(text)));
}

function asksForPassword(html: Html): boolean {
  const content = contentOf(html.root);
  const field = elementsIn(content, "input").find(
    (input) => attribute(input, "type")?.toLowerCase() === "password" && !isTuckedAway(input, content),
  );
  if (!field) return false;
  const prose = proseOf(content);
  return attribute(field, "name") === "post_password" || (prose.length < SHORT_PAGE && isAboutPassword(prose));
}

function isAboutPassword(prose: string): boolean {
  return prose.length < 80 || PASSWORD_WORDS.test(plainWords(prose));
}

/** Many themes keep a sign-in form in every page's menu. */
function isTuckedAway(element: Element, content: Element): boolean {
  return element !== content && (isAside(element) || isTuckedAway(element.parentNode as Element, content));
}

function isAside(element: Element): boolean {
  const isPopUp = /modal|drawer|popup|dropdown|off-?canvas/i.test(attribute(element, "class") ?? "");
  return isPopUp || isUnseen(element) || /^(?:nav|header|footer|aside)$/.test(element.tagName);
}

function proseOf(element: Element): string {
  const pieces = element.childNodes.map((node) => {
    if (!isElement(node)) return textIn(node);
    return node.tagName === "a" || isAside(node) ? "" : proseOf(node);
  });
  return pieces.filter(Boolean).join(" ");
}
