// A passage is one whole section of a policy page, in the page's own words.

export type Block =
  | { kind: "paragraph"; text: string }
  | { kind: "list"; ordered: boolean; items: string[] }
  | { kind: "table"; rows: string[][] }
  | { kind: "picture"; url: string; alt: string };

export interface Passage {
  /** Made from the content, so it stays the same for as long as the words do. */
  id: string;
  /** The page's title. */
  page: string;
  /** Absolute, or a path on the store's site. */
  url: string | null;
  /** The headings above this one, outermost first. */
  within: string[];
  heading: string;
  blocks: Block[];
  /** The id of the place on the page where it starts. */
  anchor?: string;
  /** Footnotes and exceptions that limit it, wherever on the page they stand. */
  limits?: Limit[];
  /** The founder wrote it, in answer to the question that is its heading. */
  isOwnAnswer?: boolean;
}

export interface Limit extends Pick<Passage, "id" | "within" | "heading" | "blocks" | "anchor"> {
  kind: "footnote" | "exceptions";
}

export function blockLines(block: Block): string[] {
  if (block.kind === "paragraph") return [block.text];
  if (block.kind === "list") return block.items;
  if (block.kind === "picture") return [];
  return block.rows.map((cells) => cells.join("\t"));
}

/** The visible words, with nothing added but white space. */
export function joinBlocks(blocks: Block[]): string {
  return blocks.flatMap(blockLines).join("\n");
}

/** The limits that the passage's own text does not hold. */
export function limitsOutside({ blocks, limits = [] }: Passage): Limit[] {
  return limits.filter((limit) => !joinBlocks(blocks).includes(joinBlocks(limit.blocks)));
}
