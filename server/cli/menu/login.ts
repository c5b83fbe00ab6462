import { command } from "../program.ts";

command(
  "login",
  "Print a single-use link to the console",
  `
The link is on publicUrl, or else on the address that this folder was last served at.
Whoever opens it first is signed in for 30 days.

Example:
  floorwalker login --dir my-store`,
).action(async (options) => (await import("../login.ts")).runLogin(options));
