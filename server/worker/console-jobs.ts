import type { Job } from "./loop.ts";

export const CONSOLE_JOBS: Job[] = [];
