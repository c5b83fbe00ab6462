// A browser saves a second download of export.csv as "export (1).csv". Such files are copies in one series.

import { sourceLabel, UPLOAD_PREFIX, uploadSourceId } from "../entries.ts";

/** At the end of a file's or a folder's name. Four digits in brackets are a year. */
const COPY_SUFFIX = /(?: ?\((\d{1,3})\)|(?: -)? copy(?: \(?(\d{1,3})\)?)?)(?=(?:\.\w{1,8})?(?:[/\\]|$))/gi;

export interface Copy {
  /** The same for every copy of a file. */
  series: string;
  /** Zero for the first download. */
  copyNumber: number;
}

export function identifyCopy(source: string): Copy {
  let copyNumber = 0;
  const series = withoutBatch(source).replace(COPY_SUFFIX, (_, inBrackets?: string, afterCopy?: string) => {
    copyNumber += Number(inBrackets ?? afterCopy ?? 1);
    return "";
  });
  return { series, copyNumber };
}

export function withoutBatch(source: string): string {
  return source.startsWith(UPLOAD_PREFIX) ? uploadSourceId(sourceLabel(source)) : source;
}

/** The zip that a file is in, if any. */
export function findZip(source: string): string | undefined {
  return /^.*?\.zip(?=[/\\])/is.exec(source)?.[0];
}

/** The series of a file, or of the zip that it is in. Only files of one family can replace each other. */
export function identifyFamily(source: string): string {
  return identifyCopy(findZip(source) ?? source).series;
}
