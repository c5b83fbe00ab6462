import { ar } from "./ar.ts";
import { de } from "./de.ts";
import { en } from "./en.ts";
import { es } from "./es.ts";
import { fr } from "./fr.ts";
import { ja } from "./ja.ts";
import { pt } from "./pt.ts";
import type { Wording } from "./wording.ts";

export const TABLES: Record<string, Wording> = { en, es, fr, de, pt, ja, ar };
