// Every XML format is read as a stream of events. No entity that a file declares is ever expanded.

import { SaxesParser } from "saxes";

export interface XmlHandlers {
  /** `depth` is 1 for the outermost element. */
  open?(tag: string, attributes: Record<string, string | undefined>, depth: number): void;
  text?(piece: string): void;
  /** With the text of the element, when it holds nothing else. */
  close?(tag: string, text: string, depth: number): void;
}

/** Tags are given without their prefixes, which each program chooses for itself. */
export function createXmlParser(handlers: XmlHandlers): SaxesParser {
  const parser = new SaxesParser();
  const localName = (name: string): string => name.slice(name.indexOf(":") + 1);
  let [text, depth] = ["", 0];
  const addText = (piece: string): void => {
    text += piece;
    handlers.text?.(piece);
  };
  parser.on("opentag", ({ name, attributes }) => {
    text = "";
    depth++;
    handlers.open?.(localName(name), attributes, depth);
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("closetag", ({ name }) => {
    handlers.close?.(localName(name), text, depth);
    depth--;
  });
  return parser;
}
