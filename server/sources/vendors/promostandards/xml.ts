// Suppliers' replies do not always keep to the schema, so they are read by local name, in any case, at any depth.

import { createXmlParser } from "../../formats/xml.ts";

const MAX_DEPTH = 60;

export class XmlNode {
  readonly name: string;
  readonly children: XmlNode[] = [];
  content = "";

  constructor(name: string) {
    this.name = name.toLowerCase();
  }

  /** The outermost elements of this name, whatever wraps them. */
  all(name: string): XmlNode[] {
    const wanted = name.toLowerCase();
    return this.children.flatMap((child) => (child.name === wanted ? [child] : child.all(name)));
  }

  /** The text of each direct child of this name. A nil element has none. */
  texts(name: string): string[] {
    const named = this.children.filter((child) => child.name === name.toLowerCase());
    return named.map(({ content }) => content.trim()).filter(Boolean);
  }

  /** Empty when there is no such child. */
  text(name: string): string {
    return this.texts(name)[0]?.replace(/\s+/g, " ") ?? "";
  }

  flag(name: string): boolean {
    return /^(?:true|1)$/i.test(this.text(name));
  }

  number(name: string): number | null {
    const text = this.text(name);
    return text !== "" && Number.isFinite(Number(text)) ? Number(text) : null;
  }

  /** Milliseconds. The standard's times are UTC, whether or not they say so. */
  time(name: string): number | null {
    return Date.parse(this.text(name).replace(/(?<=T[\d:.]+)$/, "Z")) || null;
  }

  /** As written, since in UTC the supplier's own midnight can be another day. */
  day(name: string): string | null {
    const time = this.time(name);
    if (time === null) return null;
    return /^\d{4}-\d\d-\d\d/.exec(this.text(name))?.[0] ?? new Date(time).toISOString().slice(0, 10);
  }
}

/** Throws if it is not well formed, as when it was cut short. */
export function parseXml(source: string): XmlNode {
  const open = [new XmlNode("")];
  const parser = createXmlParser({
    open(tag, _, depth) {
      if (depth > MAX_DEPTH) throw new Error(`it is nested more than ${MAX_DEPTH} deep`);
      open[depth] = new XmlNode(tag);
      open[depth - 1]?.children.push(open[depth]);
    },
    text(piece) {
      (open.at(-1) as XmlNode).content += piece;
    },
    close: () => open.pop(),
  });
  parser.write(source.trimStart()).close();
  return open[0] as XmlNode;
}
