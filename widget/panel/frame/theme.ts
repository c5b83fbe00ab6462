const SEE_THROUGH = /^rgba\(.*, 0(?:\.[0-4]\d*)?\)$|\/ 0(?:\.[0-4]\d*)?\)$/;
const DARK_BELOW = 0.45;
/** Grey and colored text are common on white pages, so only text that is nearly white tells of a dark one. */
const LIGHT_TEXT_ABOVE = 0.72;

/** The panel follows the page and not the device: a light store stays light on a phone that is set to dark. */
export function isDarkTheme(theme: string | undefined): boolean {
  if (theme === "dark" || theme === "light") return theme === "dark";
  const styles = [document.body, document.documentElement].filter(Boolean).map((element) => getComputedStyle(element));
  const painted = styles.find(({ backgroundColor }) => !SEE_THROUGH.test(backgroundColor));
  if (painted) return lightnessOf(painted.backgroundColor) < DARK_BELOW;
  // With a picture, a gradient or the browser's own canvas behind it, the text's color is the only sign.
  return lightnessOf(styles[0]?.color ?? "") > LIGHT_TEXT_ABOVE;
}

/** From 0 to 1, roughly. A computed color stays in the notation that it was written in, unless that is an old one. */
function lightnessOf(color: string): number {
  const [first = 0, green = 0, blue = 0] = (color.match(/[( ][\d.]+/g) ?? []).map((found) => Number(found.slice(1)));
  if (color.startsWith("ok")) return first;
  if (color.startsWith("l")) return first / 100;
  const brightness = 0.3 * first + 0.59 * green + 0.11 * blue;
  return color.startsWith("rgb") ? brightness / 255 : brightness;
}
