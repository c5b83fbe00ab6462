// Reads one policy page, in HTML, Markdown or plain text, into passages.

import { Marked } from "marked";
import { parseDocument } from "yaml";
import { cut } from "../../../../tools/text/cut.ts";
import { InputError } from "../../../errors.ts";
import { type Entry, type Page, warning } from "../../entries.ts";
import { hasCode, toClause, tooLarge } from "../../errors.ts";
import { MAX_LABEL_LENGTH, MAX_PAGE_BYTES } from "../../limits.ts";
import { findOwnAddresses, parseHtml, readTitle } from "./dom.ts";
import { flattenHtml } from "./html.ts";
import { toPassages } from "./passages.ts";
import type { Piece } from "./piece.ts";
import { readPlainText } from "./plain-text.ts";
import { PrivateTextError, refusePrivateText } from "./private-text.ts";
import { hiddenByStyle, type StyleRule } from "./style.ts";
import { createChromeFilter, findMainContent, isUnseen } from "./visibility.ts";

export type PageFormat = "html" | "markdown" | "text";

// Only a doubled tilde strikes out. A single one is a range, and "3~5 or 7~10 days" must not become "310 days".
const markdownReader = new Marked({ tokenizer: { del: (source) => (source.startsWith("~~") ? false : undefined) } });

interface Content {
  pieces: Piece[];
  /** What the page says of itself, outside its text. */
  title?: string;
  url?: string;
}

export function readPage(
  name: string,
  format: PageFormat,
  body: string,
  fallbackTitle: string,
  linkedRules: StyleRule[] = [],
): Page {
  if (Buffer.byteLength(body) > MAX_PAGE_BYTES) throw tooLarge(name, MAX_PAGE_BYTES);
  const content = format === "html" ? readHtml(name, body, linkedRules) : readText(name, format, body);
  return toPage(name, content, fallbackTitle);
}

export function toPage(name: string, content: Content, fallbackTitle: string): Page {
  const headline = content.pieces.filter((piece) => piece.kind === "heading").find(({ level }) => level === 1);
  const title = cut(headline?.text || content.title || fallbackTitle, MAX_LABEL_LENGTH);
  refusePrivateText(name, content.pieces, title);
  const passages = toPassages(name, content.pieces, title);
  if (passages.length === 0) throw new InputError("no_text", `${name} has no text that a visitor would see.`);
  return { title, url: content.url ?? null, passages };
}

function readHtml(name: string, source: string, linkedRules: StyleRule[]): Content {
  const html = parseHtml(name, source);
  const content = findMainContent(html);
  const isChrome = createChromeFilter(content);
  const isHidden = hiddenByStyle(name, html, linkedRules);
  return {
    pieces: flattenHtml(name, content, (element) => isUnseen(element) || isChrome(element) || isHidden(element)),
    title: readTitle(html),
    // A saved page often has its links rewritten to local files, so only a whole address or a rooted path counts.
    url: findOwnAddresses(html).find((address) => /^(?:https?:\/)?\//i.test(address)),
  };
}

/** Markdown and text may open with front matter, which can give the page's title and address. */
function readText(name: string, format: "markdown" | "text", source: string): Content {
  const text = source.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
  const match = /^\s*---[ \t]*\n(\s*\w+\s*:[\s\S]*?)\n---[ \t]*(?:\n|$)/.exec(text);
  const frontMatter = parseDocument(match?.[1] ?? "");
  const field = (key: string): string | undefined => {
    const value = frontMatter.get(key);
    return typeof value === "string" ? value : undefined;
  };
  if (frontMatter.get("draft") === true || frontMatter.get("published") === false) {
    throw new PrivateTextError(name, "its front matter marks it as a draft");
  }
  const body = text.slice(match?.[0].length ?? 0);
  const pieces = format === "text" ? readPlainText(body) : readMarkdown(name, body);
  return { pieces, title: field("title"), url: field("url") };
}

function readMarkdown(name: string, markdown: string): Piece[] {
  try {
    const html = parseHtml(name, markdownReader.parse(markdown, { async: false }));
    const isHidden = hiddenByStyle(name, html);
    return flattenHtml(name, html, (element) => isUnseen(element) || isHidden(element));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new InputError("too_deep", `${name} nests its lists or quotations too deeply.`, { cause: error });
  }
}

/** Null when it has no text. */
export function readPageAt(html: string, title: string, url: string, linkedRules?: StyleRule[]): Page | null {
  try {
    return { ...readPage("it", "html", html, title, linkedRules), url };
  } catch (error) {
    if (hasCode(error, "no_text")) return null;
    throw error;
  }
}

/** For one page among several, whose fault must not cost the others. Null when `read` gives none. */
export function toPageEntry(where: string, id: string | null, read: () => Page | null): Entry | null {
  try {
    const page = read();
    return page && { type: "page", page };
  } catch (error) {
    if (error instanceof PrivateTextError) return warning(`${where} was not read: ${error.reason}.`);
    if (!(error instanceof InputError)) throw error;
    return { type: "bad_row", where, id, cause: toClause(error) };
  }
}
