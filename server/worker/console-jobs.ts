import { dropExpiredSecrets } from "../founder/access/sessions.ts";
import { publishAnswers } from "../founder/answers/publish.ts";
import { dropOldImports } from "../founder/setup/imports.ts";
import type { Job } from "./loop.ts";

export const CONSOLE_JOBS: Job[] = [
  { name: "answers", run: ({ shop }) => publishAnswers(shop) },
  { name: "sessions", run: ({ shop }) => dropExpiredSecrets(shop) },
  { name: "imports", run: ({ shop }) => dropOldImports(shop) },
];
