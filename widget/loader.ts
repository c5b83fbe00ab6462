// The script tag: a launcher and a command queue, in plain DOM. Nothing else loads until the shopper shows intent.
// With its settings it must stay under 3 KB gzipped, so whatever can wait belongs in the panel.

import type { WidgetSettings } from "../server/http/widget.ts";
import { takeCommands } from "./launcher/commands.ts";
import { drawLauncher } from "./launcher/launcher.ts";
import { readTag } from "./launcher/tag.ts";
import type { Command, PanelHandle } from "./mount.ts";
import { readStored } from "./session.ts";

/** The server wraps this file in a function that supplies it. */
declare const SETTINGS: WidgetSettings;

const page = window as { Floorwalker?: PanelHandle["run"] & { q?: Command[]; isLoaded?: boolean } };

function start(): void {
  const settings = readTag(SETTINGS);
  if (!settings.server) throw "set publicUrl";
  const server = settings.server.replace(/\/?$/, "/");
  const drawn = drawLauncher(settings, () => run("refit"));
  const [run, load] = takeCommands({ ...drawn, settings, server }, drawn.showFailure);
  drawn.launcher.onclick = () => run("open");
  drawn.launcher.onpointerover = drawn.launcher.onfocus = load;
  for (const type of ["click", "pointerover", "focusin"]) addEventListener(type, onOwnButton, true);

  /** Any element with `data-floorwalker` opens the panel, and asks the attribute's value if it has one. */
  function onOwnButton(event: Event): void {
    const question = (event.target as Element).closest?.<HTMLElement>("[data-floorwalker]")?.dataset.floorwalker;
    if (question === undefined) return;
    load();
    if (event.type !== "click") return;
    event.preventDefault();
    run(question ? "ask" : "open", question);
  }

  const queued = page.Floorwalker?.q ?? [];
  page.Floorwalker = Object.assign(run, { isLoaded: true });
  if ((settings.open ?? "false") !== "false" || readStored("open")) run("resume");
  for (const command of queued) run(...command);
  // This shopper has used the panel, or follows a mailed link. The panel ends the chat if another signs in, reports an
  // order, shares the chat with a new tab, and asks whether a reply waits.
  if (readStored("conversation") || readStored("threads") || location.hash.includes("floorwalker-")) load();
}

try {
  if (!page.Floorwalker?.isLoaded) start();
} catch (cause) {
  console.warn(`Floorwalker: could not start: ${cause}`);
}
