import { z } from "zod";

const EXPECTED_SYNONYMS = "expected two or more names for one thing, such as [koozie, can cooler]";
const EXPECTED_SYNONYM_LIST = "expected a list, with a line such as - [koozie, can cooler] for each thing";

/** YAML reads the name 501 as a number. */
const synonym = z
  .union([z.string(), z.number().transform(String)], EXPECTED_SYNONYMS)
  .pipe(z.string().regex(/[\p{L}\p{N}]/u, EXPECTED_SYNONYMS));
const synonymGroup = z.preprocess(
  (names) => (typeof names === "string" ? names.split(",") : names),
  z.array(synonym, EXPECTED_SYNONYMS).min(2, EXPECTED_SYNONYMS),
);

export const searchKeys = { synonyms: z.array(synonymGroup, EXPECTED_SYNONYM_LIST).max(2000).optional() };
