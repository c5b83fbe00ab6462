// Matching titles, link texts and paths against lists of words, in any language.

/** Lower case, no accents, and one space between words. */
export function plainWords(text: string): string {
  return text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

/** Takes patterns parted by commas, and finds any of them as whole words. Chinese and Japanese have no spaces. */
export function anyOf(list: string): RegExp {
  const patterns = list.split(",").map((pattern) => pattern.trim());
  const whole = patterns.map((pattern) => (/[\u3040-\u9fff]/.test(pattern) ? pattern : `(?:^| )${pattern}(?: |$)`));
  return new RegExp(whole.join("|"), "u");
}
