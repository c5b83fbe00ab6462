// The page's commands. They wait here until one of them needs the panel, which is then fetched.

import type { Command, Mount, PanelHandle } from "../mount.ts";
import { clearSession, readStored, removeStored } from "../session.ts";
import { createEarlyField, showEarlyField } from "./early-field.ts";
import { chooseLanguage } from "./tag.ts";

/** `load` fetches the panel ahead of a press. */
type Commands = [run: (...command: Command) => void, load: () => void];

function needsPanel([name]: Command): boolean {
  return ["open", "ask", "resume"].includes(name);
}

export function takeCommands(mount: Omit<Mount, "loadTable">, showFailure: () => void): Commands {
  const { launcher, server, settings } = mount;
  const early = createEarlyField(mount.root);
  let waiting: Command[] = [];
  let panel: PanelHandle | undefined;
  let isLoading = false;
  let failures = 0;

  // A browser remembers a failed import, so each retry needs an address of its own.
  const fetchFile = (file: string) => import(/* @vite-ignore */ server + file + (failures ? `?${failures}` : ""));
  const loadTable = () => fetchFile(`widget/wording.${chooseLanguage(settings)}.${settings.tables}.js`);

  async function load(): Promise<void> {
    if (isLoading) return;
    isLoading = true;
    try {
      const [module] = await Promise.all([fetchFile(settings.panel), loadTable()]);
      panel = await module.mountPanel({ ...mount, early, loadTable });
      for (const command of waiting) run(...command);
    } catch {
      isLoading = false;
      if (!failures++) console.warn(`Floorwalker: could not load the panel from ${server}`);
      if (waiting.some(needsPanel)) showFailure();
      // What was typed stays in it for the next attempt.
      early.input.remove();
      waiting = waiting.filter((command) => !needsPanel(command));
    }
    launcher.ariaBusy = null;
  }

  function run(...command: Command): void {
    if (panel) {
      panel.run(...command);
      return;
    }
    // These must hold for the next page even if this one never fetches the panel.
    const [name, value] = command;
    if (name === "reset" || (name === "identify" && !value && readStored("owner"))) clearSession();
    if (name === "reset") removeStored("threads");
    if (name === "close") removeStored("open");
    if (name === "open") showEarlyField(early, launcher);
    waiting.push(command);
    if (!needsPanel(command)) return;
    launcher.ariaBusy = "true";
    load();
  }

  return [run, load];
}
