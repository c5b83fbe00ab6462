// The importer words its advice for a terminal. Here each flag and key is named by the control that stands for it.

const IN_THE_CONSOLE: [RegExp, string][] = [
  [
    /(?:Say which, with|Name that column with) --column .*?\.(?= Nothing was imported\.|$)/g,
    "Choose the column below.",
  ],
  [/with --(?:decimal|dates) \S+ or --\S+ [\w-]+/g, "under “If a file can be read two ways”"],
  [/give --column (\w+)=none/g, "type $1 as the column to ignore, under “If a file can be read two ways”"],
  [/--column has no field/g, "The importer has no field"],
  [/with --replace/g, "with “Drop all products and pages” ticked"],
  [/store\.currency in floorwalker\.yaml/g, "the currency in step 2"],
  [/store\.url in floorwalker\.yaml/g, "your store's address in step 2"],
  [/Import it by its URL, or see docs\/sources\.md\./g, "Pages that are read from your store's address have links."],
  [/\bupload:(?=\S)/g, ""],
];

export function inPlainWords(text: string): string {
  return IN_THE_CONSOLE.reduce((plain, [terminal, words]) => plain.replace(terminal, words), text);
}
