// The merchant's question file. docs/eval.md is its manual.

import { readFileSync, statSync } from "node:fs";
import { isScalar, isSeq } from "yaml";
import { z } from "zod";
import { askRequest, MAX_MESSAGE_LENGTH } from "../../ask/request.ts";
import { parseYamlFile, type YamlFile } from "../../config/yaml-file.ts";
import { decodeText } from "../../decode.ts";
import { InputError } from "../../errors.ts";

export const ROUTES = ["product", "policy", "order", "action", "person", "nothing"] as const;
const MAX_FILE_BYTES = 2_000_000;

export type Route = (typeof ROUTES)[number];

const EXAMPLE = 'Each question starts with a dash, as in "- ask: mugs under $10".';
const QUOTE_IT = 'Put it in "quotes" if it has a colon or a #';

const NEEDS_TEXT = `needs some text. ${QUOTE_IT}`;
const text = z.string(NEEDS_TEXT).trim().min(1, NEEDS_TEXT);
const message = text.refine(
  (typed) => askRequest.safeParse({ message: typed }).success,
  `is not a message that a shopper could send: the most is ${MAX_MESSAGE_LENGTH} characters`,
);

function oneOrMore<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[] | undefined> {
  const list = z.array(item).min(1, "is empty. For an answer with nothing in it, write route: nothing");
  return z.preprocess((value) => (Array.isArray(value) ? value : [value]), list).optional();
}

const fields = {
  ask: message,
  after: oneOrMore(message),
  page: text.refine((page) => askRequest.shape.page.safeParse(page).success, "is too long").optional(),
  lang: text.refine((lang) => askRequest.shape.lang.safeParse(lang).success, "is too long").optional(),
  products: oneOrMore(text),
  without: oneOrMore(text),
  passage: oneOrMore(text),
  route: oneOrMore(z.enum(ROUTES, `must be one of ${ROUTES.join(", ")}`)),
};
const question = z
  .strictObject(fields, `is not a question. ${EXAMPLE}`)
  .refine(
    ({ products, without, passage, route }) => products || without || passage || route,
    "expects nothing. Add products, passage or route below its ask",
  );
const questionList = z.array(question, `is not a list of questions. ${EXAMPLE}`).min(1, `is empty. ${EXAMPLE}`);

export type Question = z.infer<typeof question> & { line: number };

export function readQuestions(file: string): Question[] {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new InputError("bad_questions", `There is no file ${file}. See floorwalker eval --help.`);
  if (stats.size > MAX_FILE_BYTES) throw new InputError("bad_questions", `${file} is over 2 MB. Split it.`);
  // Every value is read as text, so that the id 007 is not the number 7, nor the question "no" a false.
  const yaml = parseYamlFile(file, decodeText(readFileSync(file)), "bad_questions", { schema: "failsafe" });
  const parsed = questionList.safeParse(yaml.document.toJS() || []);
  if (!parsed.success) throw toInputError(yaml, parsed.error.issues);
  for (const [index, one] of parsed.data.entries()) {
    const key = Object.keys(one).find((name) => isCutShort(yaml.document.getIn([index, name], true), name));
    if (key) throw yaml.errorAt([index, key], `${key} is cut short by its #. ${QUOTE_IT}.`);
  }
  return parsed.data.map((one, index) => ({ ...one, line: yaml.lineAt([index]) }));
}

/** To YAML, the end of "where is order #1042" or "Pencil #2" is a comment. After a name, "#seasonal" is meant as one. */
function isCutShort(node: unknown, key: string): boolean {
  if (isSeq(node)) return node.items.some((item) => isCutShort(item, key));
  const lostText = key === "ask" ? /^\S/ : /^\S*\d/;
  return isScalar(node) && node.type === "PLAIN" && lostText.test(node.comment ?? "");
}

function toInputError(yaml: YamlFile, issues: z.core.$ZodIssue[]): InputError {
  // A misspelled key also leaves the right one missing, and the spelling is the better thing to report.
  const misspelled = issues.find((issue) => issue.code === "unrecognized_keys");
  if (misspelled) {
    const key = misspelled.keys[0] as string;
    return yaml.errorAt(
      [...misspelled.path, key],
      `unknown key ${key}. The keys are ${Object.keys(fields).join(", ")}.`,
    );
  }
  const { path, message: cause } = issues[0] as z.core.$ZodIssue;
  const subject = path.length === 0 ? "the file" : String(path[1] ?? "this item");
  return yaml.errorAt(path.slice(0, 2), `${subject} ${cause.replace(/\.?$/, ".")}`);
}
