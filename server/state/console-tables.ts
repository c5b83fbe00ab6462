export type ConsoleTables = Record<never, never>;
