// Sizes and amounts, which stores and shoppers write in many ways.

const REWRITES: [written: RegExp, plain: string][] = [
  [/(?<![\d.,])([1-9]\d{0,2}),(\d{3})(?![\d,])/g, "$1$2"],
  [/(?<![\d.,])(\d+),(\d{1,2})(?![\d,])/g, "$1.$2"],
  [/(?<![\p{L}\d.])\.(?=\d)/gu, "0."],
  [/(\d\.\d*?[1-9])0+(?!\d)|(\d)\.0+(?!\d)/g, "$1$2"],
  // "12 in navy" and "2 in 1" are not lengths, so a spaced "in" needs its full stop.
  [/(\d)(?: ?(?:["”]|''|′′)|[ -]?in\.|in(?![a-wyz\d]))/gi, "$1 inch "],
  [/(\d)['’′](?![a-wyz])/gi, "$1 ft "],
  [/(\d) ?[×*] ?(?=\d)/g, "$1 x "],
  [/(\d ?(?:inch|ft|cm|mm))x(?= ?\d)/gi, "$1 x "],
];

/** `1½"`, `1-1/2 in.` and `1 1/2in` all give "1 1/2 inch". */
export function withPlainMeasures(text: string): string {
  if (!/\p{N}/u.test(text)) return text;
  let plain = text
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .normalize("NFKC")
    .replaceAll("⁄", "/");
  for (const [written, replacement] of REWRITES) plain = plain.replace(written, replacement);
  return plain;
}
