// Tells what a figure measures, so that a weight cannot pass as a capacity, nor hours of cold as hours of heat.

const MEASURED: [word: RegExp, measure: string][] = [
  [/^weigh/, "weight"],
  [/^(?:holds?|holding|capacity|volume)$/, "capacity"],
  [/^(?:hot|warm)$/, "hot"],
  [/^(?:cold|chill|chilled|cool)$/, "cold"],
];
/** Cloth is sold by the ounce too. */
const CLOTH = /^(?:cotton|canvas|fleece|denim|twill|jersey|polyester|nylon|wool|fabric|leather)$/;
const MAX_WORDS_TO_CLOTH = 4;

/** The figure at `index` with its unit and, for ounces and hours, what it measures: "12 oz capacity". */
export function measureAt(words: string[], index: number): string {
  const [figure, unit, ...after] = words.slice(index);
  if (unit !== "oz" && unit !== "hours") return `${figure} ${unit}`;
  const nearestFirst = [...words.slice(0, index).reverse(), ...after];
  const named = nearestFirst.flatMap((word) => MEASURED.find(([wording]) => wording.test(word))?.[1] ?? []);
  if (unit === "hours") return `${figure} hours ${named.find((measure) => /hot|cold/.test(measure)) ?? ""}`;
  const isOfCloth = after.slice(0, MAX_WORDS_TO_CLOTH).some((word) => CLOTH.test(word));
  const measure = named.find((name) => /weight|capacity/.test(name)) ?? (isOfCloth ? "cloth" : "capacity");
  return `${figure} oz ${measure}`;
}
