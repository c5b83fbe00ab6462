import { command } from "../program.ts";

command(
  "doctor",
  "Check the set-up, and say how to mend each fault",
  `
It checks the config, the API key and model, each source, order emails, origins, this
server's public address, the proxy, mail, and the script tag on your store's page.
It makes no paid call, sends no mail and prints no secret.

A fault is something that is set up and does not work, and makes it exit with 1.
A warning is something that is not set up yet, or that it could not make sure of.`,
).action(async (options) => (await import("../doctor.ts")).runDoctor(options));
