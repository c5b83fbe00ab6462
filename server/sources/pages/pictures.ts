// A picture is kept only where it may hold what the words do not: a size chart.

import type { Block } from "../../../tools/policy/records.ts";
import { cut } from "../../../tools/text/cut.ts";
import { MAX_LABEL_LENGTH } from "../limits.ts";
import { attribute, collapse, type Element } from "./dom.ts";

type Picture = Extract<Block, { kind: "picture" }>;

/** A lazy loader keeps the address in one of the first three, and a placeholder in `src`. */
const ADDRESS_ATTRIBUTES = ["data-src", "data-lazy-src", "data-original", "src", "data-srcset", "srcset"];
/** Under 100 pixels. */
const ICON_SIZE = /^\d{1,2}(?:\.\d+)?(?:px)?$/;
const MAX_ADDRESS_LENGTH = 2000;
const ABOUT_SIZES =
  /(?<![a-z])(?:siz(?:e|es|ing)[\W_]*(?:chart|guide|table)|sizing|measurements?|fit guide|(?:guide|tableau) des tailles|(?:gu[ií]a|tabla) de tallas|gr(?:ö|oe)(?:ß|ss)entabelle)/i;

export function pictureOf(image: Element): Picture | undefined {
  if (["width", "height"].some((side) => ICON_SIZE.test(attribute(image, side) ?? ""))) return undefined;
  const address = ADDRESS_ATTRIBUTES.map((name) => addressIn(image, name)).find(Boolean);
  if (!address) return undefined;
  // Shopify's themes leave the width for a script to fill in.
  const url = address.replace("{width}", "1080").replace(/^\/\//, "https://");
  return { kind: "picture", url, alt: cut(collapse(attribute(image, "alt") ?? ""), MAX_LABEL_LENGTH) };
}

function addressIn(image: Element, name: string): string | undefined {
  const value = attribute(image, name)?.trim() ?? "";
  const address = name.endsWith("srcset") ? value.split(/,\s+/).at(-1)?.split(/\s/)[0] : value;
  const isOfTheWeb = address && !/^(?!https?:)[a-z]+:/i.test(address) && address.length <= MAX_ADDRESS_LENGTH;
  return isOfTheWeb ? address : undefined;
}

export function isSizeChart({ url, alt }: Picture, headings: string[]): boolean {
  return [alt, url.replace(/.*\//, ""), ...headings].some((words) => ABOUT_SIZES.test(words));
}
