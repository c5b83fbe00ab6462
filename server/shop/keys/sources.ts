import { z } from "zod";
import { text } from "./values.ts";

export const sourceKeys = { sources: z.array(text.or(z.looseObject({}))).optional() };
