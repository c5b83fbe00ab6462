import { isDark } from "../../color.ts";

const SEE_THROUGH = /^rgba\(.*, 0(?:\.[0-4]\d*)?\)$|\/ 0(?:\.[0-4]\d*)?\)$/;

/** The panel follows the page and not the device: a light store stays light on a phone that is set to dark. */
export function isDarkTheme(theme: string | undefined): boolean {
  if (theme === "dark" || theme === "light") return theme === "dark";
  const styles = [document.body, document.documentElement].flatMap((element) =>
    element ? getComputedStyle(element) : [],
  );
  const painted = styles.find(({ backgroundColor }) => !SEE_THROUGH.test(backgroundColor));
  // With a picture, a gradient or the browser's own canvas behind it, the text's color is the only sign.
  return painted
    ? isDarkInAnyNotation(painted.backgroundColor)
    : !isDarkInAnyNotation(styles[0]?.color ?? "rgb(0, 0, 0)");
}

/** A computed color stays in the notation that it was written in, unless that is one of the old ones. */
function isDarkInAnyNotation(color: string): boolean {
  const numbers = (color.match(/[( ][\d.]+/g) ?? []).map((number) => Number(number.slice(1)));
  const [lightness = 1] = numbers;
  if (color.startsWith("ok")) return lightness < 0.56;
  if (color.startsWith("l")) return lightness < 49.4;
  return isDark(color.startsWith("color") ? numbers.map((channel) => channel * 255).join() : color);
}
