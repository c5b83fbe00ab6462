// A YAML file that a person wrote, with each fault traced to its line.

import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, type SchemaOptions, visit } from "yaml";
import { InputError } from "../errors.ts";

export interface YamlFile {
  document: Document;
  /** The line of the key or item at this path, or of its parent when it is missing. */
  lineAt(path: PropertyKey[]): number;
  errorAt(path: PropertyKey[], cause: string): InputError;
}

/** `code` is that of every error about this file. */
export function parseYamlFile(file: string, text: string, code: string, options?: SchemaOptions): YamlFile {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { ...options, lineCounter, prettyErrors: false });
  const errorOnLine = (line: number, cause: string): InputError =>
    new InputError(code, `${file}, line ${line}: ${cause}`);
  const [syntaxError] = document.errors;
  if (syntaxError) {
    throw errorOnLine(lineCounter.linePos(syntaxError.pos[0]).line, `this is not valid YAML. ${syntaxError.message}.`);
  }
  visit(document, {
    Alias(_, alias) {
      if (alias.resolve(document)) return;
      const cause = `YAML reads *${alias.source} as a reference to &${alias.source}. If it is text, put it in "quotes".`;
      throw errorOnLine(lineCounter.linePos(alias.range?.[0] ?? 0).line, cause);
    },
  });

  function lineAt(path: PropertyKey[]): number {
    const parent = document.getIn(path.slice(0, -1), true);
    const pair = isMap(parent) && parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1));
    const node = [pair ? pair.key : document.getIn(path, true), parent].find(isNode);
    return lineCounter.linePos(node?.range?.[0] ?? 0).line;
  }
  return { document, lineAt, errorAt: (path, cause) => errorOnLine(lineAt(path), cause) };
}
