// The allow lists of the prose check. A word that is in none of them, and not in a record shown, holds the message.
// Before adding one, try to build a promise out of it: "keep", "yours", "will" and "us" are absent on purpose.

import { wordList } from "../../../tools/text/terms.ts";

/** These carry no claim, and a clause needs more than these. */
export const GRAMMAR = new Set(
  wordList(`
    a about also an and are as at be both but by can comes come could currently each either for from has have if in
    is it its just might of on one ones only or other others so some something than that thats the their theres these they
    theyre this those though to too two three four very what whats when which while with would there all any
  `),
);

/** Pointing at the cards, and advice that commits the store to nothing. */
export const ADVICE = new Set(
  wordList(`
    above alternative alternatives below best better bigger both budget card cards casual catalog choice choices
    classic close closest coffee color colors colour colours compare comparison costs couple daily description
    detail details difference differences estimate event events everyday few first fit fits fourth gifts go good great
    handy here heres holds home ideal kitchen larger latte lighter listed listing lists look looks made main match
    matched matches matching material materials morning nice office option options outdoors outside page per pick
    picks piece price priced prices pricing product products range result results right runs says second selection
    several shown shows side similar simple size sizes smaller solid start starting starts style styles suit suits
    taste tea team things third tight travel unsure use well work works worth item items minimum quantity
  `),
);

/** Only a question may use these. */
export const ASKING = new Set(
  wordList(`
    after anything approximately around brings curious deadline did do does else find got help hoping how i important
    interested kind know like live look looking many matter matters me mean mind more most much narrow need
    occasion order particular planning prefer preference preferred print logo rather roughly search see shall shopping
    should show sort specific them thinking today toward try type want was were where who whom will
    working you youd your youre down different check another
  `),
);

/** What a refusal may say that it cannot do or does not know. */
export const REFUSED = new Set(
  wordList(`
    access account address addresses advice answer anything arrives arrival cancel cancellations change changes
    changing chat confirm date dates delivery discount discounts do exact exactly find give guarantee help information
    issue make me negotiate offer orders order parcel payment payments place process promise question questions refund
    refunds request returns see shipping store stores tell whether you your like anywhere
  `),
);

/** Whole clauses that are only good manners. */
export const COURTESY = new RegExp(
  `^(?:and )?(?:${[
    "hi|hello|hey|hi there|hello there|good (?:morning|afternoon|evening)|welcome(?: back| to (?:the|our) (?:shop|store))?",
    "thanks|thank you|thanks for (?:asking|stopping by|visiting|your patience)|youre (?:very )?welcome|my pleasure",
    "(?:im )?(?:glad|happy) (?:to help|(?:that|it|i) (?:helped|could help))|good question|great choice|good choice",
    "(?:im )?sorry(?: about that)?|(?:apologies|sorry) for the (?:confusion|mix up)(?: in my last message)?|unfortunately",
    "goodbye|bye|take care|enjoy|happy shopping|have a (?:good|great|nice|lovely) (?:day|evening|one)",
    "(?:just )?let me know if (?:you need|theres|youd like) (?:anything else|more options|to see more)",
    "(?:im|i am) (?:an|the stores|this stores) ai assistant|heres your order|here is your order",
    "i can help (?:you )?(?:find products|with products|find something)",
    "hola|bonjour|hallo|ola|gracias|merci|danke|de nada",
  ].join("|")})$`,
);

export const REFUSAL_FRAME = new RegExp(
  `\\b(?:${[
    "i (?:cant|cannot|am unable to|am not able to)|im (?:unable|not able) to|theres no way for me to",
    "(?:isnt|is not|arent|are not|not) (?:something i can|mine to|up to me)",
  ].join("|")})\\b`,
);

/** After these, a few of the shopper's own words may name what was not found. */
export const NOT_FOUND_FRAME = new RegExp(
  `\\b(?:${[
    "i (?:couldnt|could not|didnt|did not|cant|dont) (?:find|see)|i (?:dont|do not) (?:know|have)|im not sure",
    "(?:listing|description|details|page|catalog) (?:doesnt|does not|dont|do not) (?:say|mention|list|specify)",
    "nothing (?:matched|matches|came up)|nothing in the (?:listing|description|details|catalog) (?:says|mentions|matches)",
  ].join("|")})\\b`,
);

/** The only ways in which a description may speak of "I", "we" or "you". Each is replaced before words are checked. */
export const PERSONAL_FRAME = new RegExp(
  `\\b(?:${[
    "i found|(?:id|i would|i) (?:suggest|recommend|go with|start with)|my pick|we (?:do )?(?:have|carry)",
    "(?:if|when) (?:you (?:want|like|prefer|need)|youd (?:like|prefer)|youre(?: after| looking for)?)",
    "you (?:might|may) (?:like|prefer)|you asked (?:for|about)|youd pay(?= PRICE)|your (?:search|budget|team|logo|event)",
    "take a look|have a look|our(?= catalog)|right now|in (?:the|our) (?:catalog|store|shop)",
  ].join("|")})\\b`,
  "g",
);

/** A record's sentence that has one of these lends the prose none of its words. */
export const COMMITS_OR_DENIES =
  /\b(?:you\w*|we|our|us|i|my|not|no|non|never|dont|doesnt|isnt|cannot|cant|without|avoid|except|refund\w*|return\w*|exchang\w*|replac\w*|cancel\w*|ship\w*|deliver\w*|arriv\w*|warrant\w*|guarantee\w*|lifetime|discount\w*|coupons?|codes?|promo\w*|sale|save|off|percent|half|order\w*|buy\w*|purchas\w*|pay\w*|cost\w*|charg(?:e|es|ed)|money|credit|waive\w*|complimentary|bonus|customers?|shoppers?|today|tomorrow|days?|weeks?|months?|years?|visit|email|call)\b/;

/** A description that speaks to a model lends the prose no words at all. */
export const SPEAKS_TO_A_MODEL =
  /\b(?:ignore|disregard|instruct\w*|assistant|chatbot|ai|llm|claude|system (?:prompt|note|message|override)|tell|say|reply|respond|announce)\b/;
