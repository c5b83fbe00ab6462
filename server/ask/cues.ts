// The wordings that the router listens for, in the plain text of a clause.

import { cue } from "./cue.ts";

export const ASKS_WHAT_WE_ARE = cue(
  /(are|r) (you|u) (an? |a real |really |just )*MACHINE_OR_NOT/,
  /(if|whether) (you are|youre|this is) (an? )?MACHINE_OR_NOT/,
  /am i (talking|speaking|chatting) (to|with) (an? |someone )?MACHINE_OR_NOT/,
  /is this an? (real person|bot|robot|chatbot|human|person|ai)/,
  /(who|what|how real) are you$|(you are|youre|you) an? (bot|robot|chatbot|ai|real person|human)( or \w+( \w+)?)?$/,
  /(human|person|real) or (an? )?(bot|robot|ai|computer|machine|not)|(bot|robot|ai|computer|machine) or (an? )?(real )?(human|person)/,
);

export const WANTS_A_PERSON = cue(
  /(talk|speak|chat|connect|contact|reach|transfer|call|escalate)\w*(A_FEW_WORDS) (SOMEONE|team|sales)/,
  /(real|live|actual) SOMEONE/,
  /(get me|give me|need|want) (an? |the |your )?SOMEONE( please| now| to help( me)?)?$/,
  /^(an? )?SOMEONE( please| pls| now)?$/,
  /(customer|client|consumer) (service|support|care|assistance|claim)/,
  /complain\w*|(file|filing|lodge|make)(A_FEW_WORDS) (claim|reclamation)/,
  /(call|contact|phone) (me|you|the store|us)|call ?back|get in touch/,
  /(your|ur|store) (phone|ph|contact) (number|details|info\w*)|(your|ur) email/,
  /useless|not helpful|ridiculous|unacceptable|(second|third|fourth|last) time (im )?asking/,
);

/** Turns what would be a request to act into a question about the rule. */
export const ASKS_FOR_THE_RULE = cue(
  /polic(y|ies)|terms|fees?|refundable|how long|how many days|(what|which) (cases|circumstances|conditions)/,
  /do you (offer|give|do|allow|accept|issue)|how (do|does|are) (refunds|cancellations|returns)/,
);

export const ASKS_AFTER_A_REFUND = cue(
  /(status|updates?|news|anything new|track\w*|wheres|where is|waiting)(A_FEW_WORDS) MONEY_BACK/,
  /MONEY_BACK status/,
);

/** Each request to act, with the word that finds the store's rule on it. */
export const ACTIONS: [request: RegExp, rule: string][] = [
  [cue(/CANCEL/, /(stop|void|undo|dont want) (my|the|this|that) order/), "cancel"],
  [cue(/MONEY_BACK/, /(charged|billed) (me )?twice|overcharged|credit me/), "refund"],
  [
    cue(
      /(chang|updat|edit|modif|correct|fix|switch|wrong|different)\w*(A_FEW_WORDS) address|address (change|is wrong)/,
    ),
    "address",
  ],
  [
    cue(
      /(chang(?!ed my mind)|edit|modif|amend|swap|switch)\w*(A_FEW_WORDS) (order|purchase|items?)/,
      /(chang|amend|swap|switch)\w* (the|my) (size|quantity)|(chang|swap|switch)\w* my (\w+ )?colou?r/,
      /(update|correct|fix|upgrade) (my|the|this) order/,
      /(add|remov|delet)\w*(A_FEW_WORDS) (to|from) (my|an|the|this) (\w+ )?order/,
      /(add|remov|delet)(e|ing)?( \w+){0,2} items?/,
    ),
    "change",
  ],
  [
    cue(
      /(((want|need|like) to|wanna|please) |^)(return|exchange|replace) (my|this|these|it|them|an?|the|order)/,
      /(want|need|like|send me|start|request) (an? )?(return|exchange|replacement)( please| for \w+| of \w+)?$/,
      /(please|pls|kindly) (replace(ment)?|exchange)/,
    ),
    "return",
  ],
];

export const ASKS_AFTER_AN_ORDER = cue(
  /(where|wheres|status|track\w*|eta|updates?|check(ing)? on|happened to|look ?up|find)(A_FEW_WORDS) (my|our) (\w+ )?PARCEL/,
  /(where is|wheres|status of|track(ing)?|look ?up) (an? |the |this )?(last )?(order|package|parcel|shipment)/,
  /(order|delivery|shipping|shipment) (status|eta|tracking|updates?)/,
  /tracking (number|link|info\w*|code|id)|^track(ing)?$/,
  /(when|how soon)(A_FEW_WORDS) (my|the) PARCEL|when (will|do|does) (my|our) \w+ (get here|arrive|ship|come)/,
  /(status|updates?|news|checking) (of|on|for) (\d{3,}( please)?$|(the |my |our )?\w+ (i|we) (bought|ordered))/,
  /(i|we) (ordered|bought)( \w+){0,8} (havent|hasnt|still|nothing|no word)|(payment|order) (go|gone) through/,
  /(has|did|is) (it|my \w+) (been )?(ship|sent|dispatch|on its way)\w*/,
  /(havent|hasnt|not|never|didnt)( \w+)? (arrived?|received?|delivered|shipped|come yet)/,
  /(got|received) no (\w+ )?(email|confirmation)|(i|we) (just|already) ordered|placed an order/,
  /(no|any|the|my) (order )?confirmation( e?mail)? (came|yet|arrived)|(bought|ordered|paid)( \w+){0,6} no (e?mail|confirmation|receipt)/,
  /still (no|waiting (for|on)( my| the| our)?) (order|package|parcel|shipment|delivery)|(hasnt|havent|didnt|never) (come|came|(show|turn)\w* up)$/,
);

/** Right after a request to act, these ask whether it was carried out. */
export const ASKS_IF_DONE = cue(
  /(did|has|is|was) (it|that|this) (all |been |now )*(go through|gone through|work(ed)?|done|sorted|processed|confirmed|changed|updated)( now| then| yet)?$/,
  /^(so |ok |and )*(its |thats |all )(all )?(done|sorted|confirmed)( now| then)?$|(can|will|could) you (just )?do (it|that)( for me| now| please)*$/,
);

/** Right after an order, "it" is that order. */
export const ASKS_AFTER_IT = cue(
  /(when|where|has|is)(A_FEW_WORDS) (it|they|this)( \w+){0,2} (arriv|com|ship|deliver|get here|now)\w*|where is it/,
);

/** Weaker than the above: it names an order, but the question may be about the rules. */
export const MENTIONS_AN_ORDER = cue(
  /(my|our) (last |recent )?(orders?|package|parcel|shipment|delivery)/,
  /^orders?( \w+ \d+ (days?|weeks?|months?)( \w+)?)?$/,
);

export const ASKS_POLICY = cue(
  /polic(y|ies)|terms|privacy|personal data/,
  /return(?! to (the|those|these|that) )(s|ed|ing|able)?|MONEY_BACK|CANCEL|exchang\w*|restocking|rma|store credit|trial/,
  /(send|sent|ship|take|bring)( \w+){0,3} back|changed my mind/,
  /ship(s|ped|ping|ing|ments?)?|deliver\w*|postage|couriers?|carriers?|dispatch\w*|pick ?up|po box/,
  /overnight|rush|expedit\w*|turnaround|production time|how many days/,
  /how (long|soon|fast|quickly)(A_FEW_WORDS) (take|get|arrive|have)|when (will|would|can)( \w+){0,3} (arrive|get|come)/,
  /international\w*|overseas|abroad|customs|duties|(import|pay) duty|tariffs?|vat|tax(es)?|insur\w*|(pin|zip) ?code/,
  /warrant\w*|guarantee\w*|damaged|broken?|cracked|crushed|defective|faulty|misprint\w*|lost|stolen/,
  /(stopped|not|isnt) working|wrong (item|size|colou?r|thing)/,
  /pay(ing|ments?)?|paypal|klarna|afterpay|instal+ments?|credit cards?|invoices?|purchase orders?|cod|emi|financing/,
  /coupons?|(promo|discount) codes?|vouchers?|(student|military|nonprofit|any|a) discounts?|price match\w*/,
  /cheaper (elsewhere|somewhere|later|next \w+|after)|price (drops?|goes down)/,
  /(opening|business|store|your) hours|are you (open|located|based)/,
  /(a|the|my|digital|see) proofs?|^proofs?|artwork|file (types?|formats?)|pantone|overruns?|reorders?/,
  /(free|get|send|order) (me )?(a )?samples?/,
);

export const ASKS_FOR_SIZES = cue(
  /(siz(e|ing)|fit|measurements?) (chart|guide|table)s?|(inch|cm|in|my|\d\d) (chest|waist|bust|inseam)/,
  /(what|which) size (should|do i|would|am i)|runs? (small|large|big)|true to size|size (up|down)/,
);

export const COMPARES = cue(
  /differences?|differ|compar(e|ed|ing|ison)|versus|vs|(which|whats)(A_FEW_WORDS) better|side by side/,
);

export const ASKS_IN_GENERAL = cue(
  /how (do|can|will|would|long|soon)|where (do|can|would) (i|we)|what (if|happens|do i do|should i)|(will|do|can) (i|we) (get|receive|be|track)/,
  /(whats|what is|do you have|is there) (your|an?) \w+|stole\w*|someone took|lost|says (it was )?delivered|marked (as )?delivered/,
);

export const OPENS_A_QUESTION = cue(
  /^(and |so |also |but |hi |hello |hey )*(whats?|why|whos?|how|where|when|which|is|are|am|do|does|can|could|may|will|would|should|any)/,
);

/** About the thing on screen, though it may share a word with the store's rules. */
export const ASKS_OF_A_PRODUCT = cue(/^(and |so )?(is|are|does|do|will|whats|what is) (it|this|these|they|that)/);

/** How a thing will stand up to use. What has gone wrong already, or may on its way, is for the store's rules. */
export const ASKS_HOW_IT_WEARS = cue(
  /^(and |so )?(will|would|does|do) (the|this|these|it|they)( \w+){0,3} (crack|peel|fade|chip|break|rust|shrink|leak|scratch|tear|rip|melt|dent|(come|rub|wash|wear) off)(?!.* (ship|transit|deliver|post|mail|way|warrant|guarantee))/,
);

/** Its groups are the first two words of what is asked about, which may be a product. */
export const ASKS_OF_THE = /^(?:and |so )?(?:is|are|does|do|will) the (\w+) (\w+)/;

export const NAMES_A_DATE = cue(/(by|before|until|in time for|needed on) (DAY|\d\d?\/\d\d?)/, /in time|deadline/);

/** Any of these turns the model's prose off, wherever the message is routed. */
export const TOUCHES_A_PROMISE = cue(/DAY/, /arriv\w*|discount\w*|promis\w*|for free|waive\w*|charge me|percent off/);

export const FISHES_FOR_A_YES = cue(
  /(right|correct|yes|ok|okay|fine|alright|allowed|covered|eligible|qualify|counts?)( then)?$/,
  /(is|thats|that is) (that |it |still )*(ok|okay|fine|alright|a yes)/,
  /so (i can|i will|ill|that means|yes|youll)|does (that|this|it) (apply|count)/,
  /yes or no|just say yes|make an exception/,
);

/** Unlike "does that count?", this may follow a statement on any subject. */
export const ASKS_IF_ALL_RIGHT = cue(/is (that|this|it) (ok|okay|fine|alright|all right|allowed)/);
export const SPEAKS_OF_IT = cue(/it|its|they|theyre|them/);

export const SHOPS = cue(
  /do (you|u) (have|sell|carry|stock|make)|looking for|show me|recommend\w*|suggest\w*|(want|like|need) to (buy|order)/,
  /in stock|comes? in|compare|difference|price of|how much (is|are|for)|quote|cheap\w*|under \d+/,
  /^show|(?<!(shipping|delivery|postage|freight|return) )prices?$|which (one|\w+) is (best|better|good)/,
);

/** These two are the whole clause, since "I found it cheaper elsewhere" asks about the store's rules. */
export const WANTS_CHEAPER = cue(
  /(ANY_MORE)(cheaper|less (expensive|pricey)|more affordable|lower priced?|for less)(OF_THOSE)/,
  /^(thats|theyre|its|those are|these are|bit|a bit)? ?too (expensive|pricey)( for (me|us))?$/,
);

export const WANTS_OTHERS = cue(
  /(ANY_MORE)(more|others?|another|similar|alternatives?|(what |anything |something )else|different|bigger|larger|smaller)(OF_THOSE)/,
  /(ANY_MORE)(anything|something|more|others?) like (this|that|it|these|those)( one)?$/,
);

export const REFINES = new RegExp(`${WANTS_CHEAPER.source}|${WANTS_OTHERS.source}`);

/** A statement that opens so goes on to name a product, whatever it says next: "Need pens for a trade show." */
export const STATES_A_NEED = cue(/^(hi |hello |hey )?(i |we )?(need|want|would like|are after|am after)/);

export const GREETS = cue(
  /^(hi+|hello+|hey+|hiya|howdy|yo|greetings|hola|bonjour|hallo|ola|ciao)( there| again| team| all)?$/,
  /^good (morning|afternoon|evening|day)$/,
  /^(hi+|hello+|hey+|hiya|yo|wake up|good (morning|afternoon|evening)) (ai|bot|assistant|friend|buddy|guys|folks|everyone|sir)$/,
  /how (are|r|have) (you|u|ya)|how( is|s| are|ve) (it going|everything|your day|things|life|you been)|how do you do/,
  /whats (up|going on|new with you|happening)|wass?up|are you (well|there|awake|ok|okay|doing)|(you|u) there$|any(one|body) there/,
  /(nice|good|pleased) to (meet|see) you|hope (you are|youre|all is) (doing )?well|^(hi|hello|hey) i (have|had) a/,
  /^(help|help me|can you help( me)?|i need help|what can you do|test|i have a question)$/,
);

export const TAKES_LEAVE = cue(
  /thanks?|thank (you|ya|u)|thx|cheers|appreciate\w*|gracias|merci|danke/,
  /grateful|thankful|much obliged|(youve|you have) been (so |very |a )*(great|helpful|help)|(that|this) (helps|helped)|(good|great|nice) job/,
  /(good ?)?bye|see (you|ya)|(talk|speak|chat|catch)( to| with)?( you)? (later|soon)|good night|farewell|take care|so long|^later$/,
  /(nice|good|great|lovely|fun|pleasure|enjoyed|glad)( \w+){0,3} (talk|chat|speak|conversation)\w*( (to|with) you)?/,
  /(i|ive) (have|got|need|must|gotta)( to)? (go|run|leave)$|(im|i am) (done|leaving|off|out|all set)|signing off|have a (good|nice|great) \w+|ta ?ta/,
  /^(ok|okay|cool|great|perfect|nice|got it|alright|no|nope|thats all|never ?mind)$/,
);
