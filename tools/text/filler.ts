import { termOf, wordList, wordsOf } from "./terms.ts";

/** Words that make a sentence and name nothing. */
const FILLER = new Set(
  wordList(`
    a about actually after again ah all also am an and another any anything are arent as asap at be been being both
    but by can cannot cant could did didnt do does doesnt doing dont each either else even ever few for from get gets
    getting give go going gonna got guys had has have having he hello help her here hey hi him his how hows i id if
    ill im in into is isnt it its ive just kind kindly kinds know let like look looking many may maybe me might mine
    more much my need needed needs no not now of ok okay on one ones or other our ours out over please pls plz really
    see she should show so some something sort still such tell than thank thanks that thats the their them then there
    theres these they thing things think this those to too try trying u up ur us very wanna want wanted wants was we
    well were what whats when where wheres whether which while who why will with wondering wont would yes yet you
    youre your yours
  `),
);

export function isFiller(word: string): boolean {
  return FILLER.has(word);
}

/** The distinct terms that say what a question is about. */
export function contentTermsOf(text: string): string[] {
  const words = wordsOf(text).filter((word) => !isFiller(word));
  return [...new Set(words.map(termOf))];
}
