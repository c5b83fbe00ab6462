/** A command for the merchant to paste into a shell, on the store in this folder. */
export function commandLine(command: string, dir: string): string {
  if (dir === ".") return `npx floorwalker ${command}`;
  const quoted = /^[\w./-]+$/.test(dir) ? dir : `'${dir.replaceAll("'", "'\\''")}'`;
  return `npx floorwalker ${command} --dir ${quoted}`;
}
