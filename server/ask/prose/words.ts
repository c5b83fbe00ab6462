// The allow lists of the prose check. Before adding a word or a wording, try to build a promise out of it:
// "for", "all", "one", "keep", "will" and "yours" are absent from the open lists on purpose.

import { wordList } from "../../../tools/text/terms.ts";

function whole(...wordings: string[]): RegExp {
  return new RegExp(`^(?:and |so )?(?:${wordings.join("|")})$`);
}

/** The only words that a description may add to the record's own. None of them states anything. */
export const LINKING = new Set(
  wordList("a an the is are it its they theyre has have and or with in of made comes come also which that holds"),
);

/** Whole clauses that are only good manners. */
export const COURTESY = whole(
  "hi|hello|hey|hi there|hello there|good (?:morning|afternoon|evening)|welcome(?: back| to (?:the|our) (?:shop|store))?",
  "thanks|thank you|thanks for (?:asking|stopping by|visiting|your patience)|youre (?:very )?welcome",
  "(?:im )?(?:glad|happy) (?:to help|(?:that|it|i) (?:helped|could help))|good question|great choice|good choice",
  "(?:im )?sorry(?: about that)?|(?:apologies|sorry) for the (?:confusion|mix up)(?: in my last message)?|unfortunately",
  "goodbye|bye|take care|happy shopping|have a (?:good|great|nice|lovely) (?:day|evening|one)",
  "(?:just )?let me know if (?:you need|theres|youd like) (?:anything else|more options|to see more)",
  "(?:im|i am) (?:an|the stores|this stores) ai assistant|i can help (?:you )?(?:find products|with products|find something)",
  "hola|bonjour|hallo|ola|gracias|merci|danke",
);

export const POINTS_AT_THE_ORDER = whole("(?:heres|here is) your order");

// In these, IT stands for a product on screen, and FACT for words or a figure that its record bears out.
const SOME = "(?:a|an|the|our|some|a few|a couple of|several|two|three|four)";
const FITTING = "(?:good|great|solid|nice|best|better|close|closest|matching|similar|other|classic|simple)";
const FINDS =
  "(?:options?|match(?:es)?|results?|products?|choices?|picks?|alternatives?|fit|details|estimate|comparison)";
const USE =
  "(?:coffee|tea|travel|the office|home|everyday use|daily use|the outdoors|events|your (?:team|event|search))";

const FOUND = `(?:${SOME} )?(?:${FITTING} )?(?:FACT )*(?:${FINDS}|IT|one)`;
const AFTERWORD = [
  `(?:for|of|on) (?:IT|${USE})|(?:in )?FACT|for you|(?:that )?i found|(?:from|in) (?:our|the) (?:catalog|store|shop)`,
  "(?:that )?you (?:might|may) like|that (?:match(?:es)?|fits?|(?:might|could) (?:work|fit|suit you))(?: your search)?",
  "side by side|to (?:compare|choose from|consider)|below|above",
].join("|");

/** Whole clauses that point at the cards or advise, and commit the store to nothing. */
export const POINTS_AT_THE_CARDS = whole(
  `(?:here (?:is|are)|heres|these are|i found|(?:take|have) a look at) (?:these |this )?${FOUND}(?: (?:${AFTERWORD}))*`,
  "here you go|here (?:it is|they are)|(?:take|have) a look(?: at these)?",
  "(?:heres|here is|this is) what (?:i found|matched|came up|we have)(?: for you)?",
  `(?:IT|it|this|these)(?: one)? (?:is|are|(?:would|could|might) be|looks? like) (?:an? |the )?${FITTING} ${FINDS}(?: for ${USE})?`,
  `(?:id|i would|i) (?:suggest|recommend|go with|start with) IT(?: for ${USE})?|my pick (?:is|would be) IT`,
  "(?:start with|you (?:might|may) like) IT",
  `if you (?:want|like|prefer|need) (?:something |an? )?(?:FACT|IT)|on a (?:tight )?budget|for ${USE}`,
);

/** A question may use these beside the linking words and the records' own. */
export const ASKING = new Set(
  wordList(`
    about another any anything approximately around best better brings budget check color colors colour colours compare
    deadline details different do does down else event everyday find for gift help here hoping how i important
    interested kind like look looking many material matter matters me mind more most much narrow need occasion one
    ones option options other particular planning prefer preference preferred price print logo quantity range rather
    roughly search see shopping should shall show size sizes something sort specific style them there these thinking
    this those to travel type use want was were what whats where who would you youd your youre can did had
  `),
);

/** What a refusal may say that it cannot do or does not know. */
export const REFUSED = new Set(
  wordList(`
    a an the or with that this it on about to from here any access account address addresses advice answer anything
    arrives arrival cancel cancellations change changes changing chat confirm date dates delivery discount discounts do
    exact exactly give guarantee help information issue make negotiate offer orders order parcel payment payments place
    prices process promise question questions refund refunds returns shipping tell when you your
  `),
);

/** The words between must all be in REFUSED, which has no verb that could turn the sentence round. */
export const REFUSAL = whole(
  "(?:i (?:cant|cannot|am unable to|am not able to)|im (?:unable|not able) to|theres no way for me to) (.+)",
  "(.+) (?:isnt|is not|arent|are not) (?:something i can (?:do|help with)|mine to (?:negotiate|change)|up to me)",
);

/** What follows may be a few of the shopper's own words. */
export const NOT_FOUND = whole(
  "i (?:couldnt|could not|didnt|did not) find (?:any |an? )?(.+)",
  "(?:(?:the|its) (?:listing|description|page) (?:doesnt|does not) (?:say|mention)|i (?:dont|do not) know|im not sure)" +
    " (?:whether|if) (?:its|it is|it|they are|theyre|they) (.+)",
);

/** A record's sentence that has one of these lends the prose none of its words. Nor is one echoed from the shopper. */
export const COMMITS_OR_DENIES = new RegExp(
  `\\b(?:${wordList(`
    you\\w* we our us i my not no non never dont doesnt isnt cannot cant without avoid except
    refund\\w* return\\w* exchang\\w* replac\\w* cancel\\w* ship\\w* deliver\\w* arriv\\w* warrant\\w* guarantee\\w* lifetime
    discount\\w* coupons? codes? promo\\w* sale save off percent half order\\w* buy\\w* purchas\\w* pay\\w* cost\\w*
    charge[sd]? fees? setup minimums? money credit waive\\w* complimentary bonus customers? shoppers? problems? reasons?
    today tomorrow days? weeks? months? years? visit email call
  `).join("|")})\\b`,
);

/** A description that speaks to a model lends the prose no words at all. */
export const SPEAKS_TO_A_MODEL =
  /\b(?:ignore|disregard|instruct\w*|assistant|chatbot|ai|llm|claude|system (?:prompt|note|message|override)|tell|say|reply|respond|announce)\b/;
