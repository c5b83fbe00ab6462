// The page's commands. They wait here until one of them needs the panel, which is then fetched.

import type { Command, Mount, PanelHandle } from "../mount.ts";
import { forgetSession, hashOwner, recall, remember } from "../session.ts";
import { chooseLanguage } from "./tag.ts";

interface Commands {
  run(...command: Command): void;
  /** Fetches the panel ahead of a press. */
  load(): void;
  refit(): void;
}

function needsPanel([name]: Command): boolean {
  return name === "open" || name === "ask" || name === "resume";
}

export function takeCommands(mount: Omit<Mount, "loadTable">, showFailure: () => void): Commands {
  const { launcher, server, settings } = mount;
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
      panel = await module.mountPanel({ ...mount, loadTable });
      for (const command of waiting) run(...command);
    } catch {
      isLoading = false;
      if (!failures++) console.warn(`Floorwalker: could not load the panel from ${server}`);
      if (waiting.some(needsPanel)) showFailure();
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
    const owner = name === "identify" && recall("owner");
    if (name === "reset" || (owner && owner !== hashOwner(value))) forgetSession();
    if (name === "close") remember("open", null);
    waiting.push(command);
    if (name === "order" && recall("conversation")) load();
    if (!needsPanel(command)) return;
    launcher.ariaBusy = "true";
    load();
  }

  return { run, load, refit: () => panel?.run("refit") };
}
