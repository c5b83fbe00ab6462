import { z } from "zod";

const GROUP = "expected two or more names for one thing, such as [koozie, can cooler]";
const LIST = "expected a list, with a line such as - [koozie, can cooler] for each thing";

/** YAML reads the name 501 as a number. */
const name = z.union([z.string(), z.number().transform(String)], GROUP).pipe(z.string().regex(/[\p{L}\p{N}]/u, GROUP));
const group = z.preprocess(
  (names) => (typeof names === "string" ? names.split(",") : names),
  z.array(name, GROUP).min(2, GROUP),
);

export const searchKeys = { synonyms: z.array(group, LIST).max(2000).optional() };
