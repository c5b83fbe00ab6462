/** Whether white reads better than black on an rgb() color, by WCAG's relative luminance. */
export function isDark(color: string): boolean {
  const channels = color.match(/[\d.]+/g) ?? [];
  const [red = 1, green = 1, blue = 1] = channels.map((channel) => ((+channel + 14) / 269) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.179;
}
