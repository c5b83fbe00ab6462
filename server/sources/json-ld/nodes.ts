// The schema.org nodes of a page, and their values in the several shapes that JSON-LD allows.

import { stripVTControlCharacters } from "node:util";
import { isObject, text } from "../json/values.ts";
import { attribute, type Element, isElement, rawText } from "../pages/dom.ts";

export type LinkedNode = Record<string, unknown>;

/** Where a page's own subject may sit. "Related" and "also bought" lists are under other keys. */
const HOLDERS = ["@graph", "mainEntity", "about", "object"];
const MAX_DEPTH = 8;

export function nodesOn(element: Element): LinkedNode[] {
  if (element.tagName !== "script") return element.childNodes.filter(isElement).flatMap(nodesOn);
  if (!attribute(element, "type")?.toLowerCase().includes("ld+json")) return [];
  return nodesIn(parseBlock(rawText(element)), 0);
}

/** Themes wrap the JSON in CDATA or a comment, and print descriptions into it with their line breaks. */
function parseBlock(source: string): unknown {
  const start = source.replace("<![CDATA[", " ".repeat(9)).search(/[[{]/);
  const bare = source.slice(start).replace("]]>", "");
  const end = Math.max(bare.lastIndexOf("}"), bare.lastIndexOf("]"));
  try {
    return JSON.parse(stripVTControlCharacters(bare.slice(0, end + 1)).replace(/\p{Cc}/gu, " "));
  } catch {
    return null;
  }
}

function nodesIn(value: unknown, depth: number): LinkedNode[] {
  if (depth > MAX_DEPTH) return [];
  if (Array.isArray(value)) return value.flatMap((inner) => nodesIn(inner, depth + 1));
  return isObject(value) ? [value, ...HOLDERS.flatMap((key) => nodesIn(value[key], depth + 1))] : [];
}

export function isA(node: LinkedNode, type: RegExp): boolean {
  return [node["@type"]].flat().some((name) => type.test(termOf(name)));
}

/** "InStock", from that or from "https://schema.org/InStock". */
export function termOf(value: unknown): string {
  return textOf(value, "@id").split(/[/:#]/).at(-1) ?? "";
}

export function nodesOf(value: unknown): LinkedNode[] {
  return [value].flat(2).filter(isObject);
}

/** The first value, whether it is text or a node with one of these fields. */
export function textOf(value: unknown, ...fields: string[]): string {
  const [first] = [value].flat();
  if (!isObject(first)) return text.parse(first);
  return [...fields, "@value"].map((field) => text.parse(first[field])).find(Boolean) ?? "";
}
