import { command } from "../program.ts";

command(
  "drill",
  "Attack the guards on disposable records, and show what happened",
  `
A scripted hostile model and a series of wrong refunds go through the real meter, agent
loop and desk. It needs no key and no network, spends nothing, and reads nothing of your
store's. It exits non-zero if a guard does not hold.

Examples:
  floorwalker drill
  floorwalker drill --json`,
).action(async (options) => (await import("../drill.ts")).runDrill(options));
