// Reads the data files in tools/words/. Each has sections under a `[name]`, and `//` starts a comment line.

import common from "../words/common.txt?raw";
import goods from "../words/goods.txt?raw";
import listings from "../words/listings.txt?raw";
import requests from "../words/requests.txt?raw";
import search from "../words/search.txt?raw";

/** Each section's text, by its name. */
export function readSections(file: string): Map<string, string> {
  const withoutComments = file.replaceAll("\r\n", "\n").replace(/^\/\/.*\n/gm, "");
  const sections = withoutComments.matchAll(/^\[(.+)\]\n((?:(?!\[).*\n)*)/gm);
  return new Map(Array.from(sections, ([, name = "", text = ""]) => [name, text.trim()]));
}

interface WordLists {
  text(section: string): string;
  /** Split at white space. */
  words(section: string): string[];
  /** Split at commas. */
  phrases(section: string): string[];
}

function readWordLists(file: string): WordLists {
  const sections = readSections(file);
  function text(section: string): string {
    const found = sections.get(section);
    if (found === undefined) throw new Error(`No word list is named ${section}`);
    return found;
  }
  return {
    text,
    words: (section) => text(section).split(/\s+/),
    phrases: (section) => text(section).replace(/\s+/g, " ").split(/ ?, ?/),
  };
}

export const COMMON = readWordLists(common);
export const GOODS = readWordLists(goods);
export const LISTINGS = readWordLists(listings);
export const REQUESTS = readWordLists(requests);
export const SEARCH = readWordLists(search);
