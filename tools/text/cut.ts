/** At most `limit` UTF-16 units, never ending on half an emoji: the API refuses a lone surrogate. */
export function cut(text: string, limit: number): string {
  return text.length <= limit ? text : text.slice(0, limit).replace(/[\ud800-\udbff]$/, "");
}

/** As `cut`, with an ellipsis where something was left off. */
export function shorten(text: string, limit: number): string {
  return text.length > limit ? `${cut(text, limit)}…` : text;
}

/** Splits after a full stop that a capital follows, so "3.5 in. wide" stays whole. */
export function splitSentences(text: string): string[] {
  return text
    .split(/(?<=[.!?])\s+(?=[\p{Lu}¿¡"“])|(?<=[。！？])|\n+/u)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}

/** Without control characters and half emoji, which a terminal would obey and PostgreSQL or the API would refuse. */
export function printable(text: string): string {
  return text
    .toWellFormed()
    .replace(/[^\S\n]/g, " ")
    .replace(/(?!\n)\p{Cc}|[\u00ad\u200b\u2060\u202a-\u202e\u2066-\u2069\ufeff]/gu, "")
    .trim();
}
