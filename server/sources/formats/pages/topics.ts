// Tells from an address and a title whether a page is worth a request. Nothing on a site marks a page as policy.

import { unescape as percentDecoded } from "node:querystring";
import { compileWordList, plainWords } from "../../words.ts";

/** What shoppers ask about most. One language a line: en, fr, de, es, it, pt, nl, Nordic, pl, ru, ja, zh. */
const SERVICE = compileWordList(`
  faqs?, f a q, questions, help, support, returns?, refunds?, exchanges?, shipping, shipments?, deliver(?:y|ies), postage,
  warrant(?:y|ies), guarantees?, cancell?ations?, payments?, repairs?, customer (?:service|care), how to order, ordering,
  siz(?:e|ing) (?:guide|chart)s?, sizing, care (?:guide|instructions), product care, turnaround, lead times?, proofs?, pick ?up,
  livraisons?, expeditions?, retours?, remboursements?, echanges?, garanties?, paiements?, aide, retractation, guide des tailles,
  versand\\S*, liefer\\S*, ruck(?:gabe|send|erstatt)\\S*, rueck(?:gabe|send|erstatt)\\S*, retouren?, widerruf\\S*, umtausch, zahlung\\S*, hilfe, fragen, gewahrleistung,
  envios?, entregas?, devoluci\\S+, reembolsos?, cambios, garantias?, pagos?, preguntas, ayuda, guia de tallas,
  spedizion[ei], consegn[ae], res[io], rimbors[io], recesso, garanzia, pagament[io], domande, aiuto,
  frete, trocas?, devoluc\\S+, pagamentos?, perguntas, duvidas, ajuda,
  verzend\\S*, bezorg\\S*, levering\\S*, retourn\\S+, retourbeleid, betal\\S+, vragen, klantenservice, herroeping\\S*,
  fra[kg]t, leverans\\S*, retur(?:er|nering|ret|ratt)?, garanti, fragor, kundtjanst, kundeservice, palautu\\S+, toimitu\\S+,
  dostaw[ay], wysy[lł]k[ai], zwrot\\S*, reklamacj[ae], gwarancja, p[lł]atnosci, pomoc,
  доставка, возврат, оплата, гарантия, вопросы, dostavka, vozvrat, oplata,
  配送, 送料, 返品, 返金, 保証, 支払, よくある, ご利用ガイド, 退货, 退貨, 退换, 退換, 退款, 运费, 運費, 常见问题, 常見問題`);

const LEGAL = compileWordList(`
  polic(?:y|ies), terms, conditions, t cs?, tos, privacy, legal, contacts?, imprint,
  politiques?, cgv, confidentialite, mentions legales, contactez,
  agb, \\S*bedingungen, datenschutz\\S*, impressum, kontakt,
  politicas?, terminos, condiciones, privacidad, contacto,
  termini, condizioni, contatti,
  termos, condicoes, privacidade, contato,
  \\S*voorwaarden, privacybeleid,
  \\S*villkor, \\S*betingelser, integritetspolicy,
  regulamin, polityka,
  условия, политика, контакты,
  特定商取引, 利用規約, プライバシー, 条款, 條款, 隐私, 隱私`);

/** Folders whose pages are about something else, whatever words their names hold. */
const EDITORIAL = compileWordList(
  "blogs?, news, journal, posts?, stories, magazine, actualites, noticias, author, (?:19|20)\\d\\d",
);
const LISTINGS = compileWordList("collections?, categor\\S+, kategorie\\S*, brands?, tags?");
const GOODS = compileWordList(
  "products?, p, items?, produits?, produkte?, productos?, prodott[io], produtos?, producten, artikel",
);
/** A mere GET of some of these changes a cart or ends a session. */
const ACTIONS =
  /\/(?:cart|basket|checkouts?|(?:my-)?account|log-?(?:in|out)|sign-?(?:in|out|up)|register|wishlist|search|feed|wp-admin|wp-json|cdn-cgi)(?:[/.]|$)|[?&](?:add[-_]to|remove_item|action=|_wpnonce)/i;
const FILES =
  /\.(?:jpe?g|png|gif|webp|avif|svg|ico|css|js|json|xml|gz|pdf|zip|docx?|xlsx?|csv|txt|mp[34]|webm|woff2?)$/i;
/** A longer name is a headline, such as "What we learned from a year of shipping by bicycle". */
const MAX_NAME_WORDS = 7;

type Topic = "service" | "legal";

export function isPolicyTitle(title: string): boolean {
  return [SERVICE, LEGAL].some((words) => words.test(plainWords(title)));
}

export function classifyPage(url: URL, title = ""): Topic | null {
  const folders = splitPath(url);
  const page = folders.pop() ?? "";
  if (!isPage(url) || (page === "" && url.search === "")) return null;
  if (folders.some((folder) => [EDITORIAL, LISTINGS, GOODS].some((words) => isOnly(folder, words)))) return null;
  const names = [page, plainWords(title)].filter((name) => name.split(" ").length <= MAX_NAME_WORDS);
  if (names.some((name) => SERVICE.test(name))) return "service";
  if (names.some((name) => LEGAL.test(name))) return "legal";
  // Such as /help/where-is-my-parcel.
  return folders.some((folder) => isOnly(folder, SERVICE) || isOnly(folder, LEGAL)) ? "legal" : null;
}

export function isPage(url: URL): boolean {
  return !FILES.test(url.pathname) && !ACTIONS.test(url.pathname + url.search);
}

export function looksLikeProduct(url: URL): boolean {
  return splitPath(url)
    .slice(0, -1)
    .some((folder) => isOnly(folder, GOODS));
}

export function looksEditorial(url: URL): boolean {
  return isOnly(splitPath(url)[0] ?? "", EDITORIAL) && !looksLikeProduct(url);
}

function isOnly(name: string, words: RegExp): boolean {
  return name.split(" ").length <= 2 && words.test(name);
}

function splitPath({ pathname }: URL): string[] {
  const path = percentDecoded(pathname).replace(/(?:\/index)?\.(?:html?|php|aspx?)$/i, "");
  return path.split("/").map(plainWords).filter(Boolean);
}
