// Whole wordings of the prose check. They are matched against folded words, with no punctuation or apostrophes.
// IT stands for a product on screen, and FACT for a figure that its record bears out.

import { wordList } from "../../../tools/text/terms.ts";

function whole(...wordings: string[]): RegExp {
  return new RegExp(`^(?:and |so |but )?(?:${wordings.join("|")})$`);
}

/** The rest of the clause is captured, and has to pass by itself. */
function opening(...wordings: string[]): RegExp {
  return new RegExp(`^(?:and |so |but )?(?:${wordings.join("|")})(?: (.+))?$`);
}

function anywhere(...wordings: string[]): RegExp {
  return new RegExp(`\\b(?:${wordings.join("|")})\\b`, "g");
}

const I_AM = "(?:im|i am)";
const THE_PAGE =
  "(?:(?:the|its|their|this|that) (?:product |stores )?(?:listings?|descriptions?|pages?|details|catalog|records?|specs|card))";
const THE_STORE =
  "(?:(?:someone|a person|a human|a member of staff) (?:at|from|on) )?(?:the|our) (?:store|shop|team|staff|stores? team|support team)(?: staff)?|a person|a human|customer (?:service|support)";

/** Good manners, before everyday words or alone. */
export const COURTESY = opening(
  "(?:hi|hello|hey)(?: there| again)?|good (?:morning|afternoon|evening)|greetings|hola|bonjour|hallo|ola|gracias|merci|danke",
  "welcome(?: back| in)?|youre (?:very |most |so )?welcome|(?:its |it was )?(?:my|a) pleasure|any ?time$",
  "(?:many )?thanks|thank you|i appreciate|credit to you|kudos|congratulations|congrats|(?:good|best of) luck",
  `(?:${I_AM} |id be |i would be |always |its )?(?:so |very |really )?(?:glad|happy|pleased|delighted|nice|good|great|lovely) (?:to (?:help|assist|hear|meet|see|have|be of help|chat)|(?:i|we) could|that|it|this|you|youve)`,
  `(?:${I_AM} )?(?:so |very )?sorry|(?:my )?apologies|i apologi[sz]e|my mistake|pardon me|unfortunately|sadly|im afraid$`,
  "(?:i )?hope|enjoy|happy (?:shopping|browsing|hiking|sipping|gifting|trails|holidays|birthday)|goodbye|bye|cheers|take care",
  "have an? (?:good|great|nice|lovely|wonderful|fantastic) (?:rest of your )?(?:day|evening|weekend|week|one|trip|time)",
  "(?:thats an? |what an? )?(?:good|great|fair|excellent|lovely|nice) (?:question|choice|idea|point|pick)|no (?:rush|pressure|hurry)",
  "(?:just |please |do )?(?:let me know|tell me|ask away|ask me|ask|say the word|feel free to (?:ask|browse|look|compare|tell me|reach out|come back))",
  `${I_AM} (?:an|the stores|this stores|the shops|your) (?:ai |automated |virtual |shopping )+assistant|${I_AM} (?:right )?here`,
  "(?:that|this|it) (?:sounds|must be|must have been|is|seems) (?:really |very |so |quite )?(?:frustrating|annoying|disappointing|stressful|lovely|fun|exciting|wonderful|like)",
  "(?:it|that) was (?:so |really )?(?:nice|good|great|lovely|kind)|i (?:misread|misunderstood|hear you|missed that|got that wrong|wish you)|(?:all the )?best wishes|safe travels",
  "oh no|oh dear|what a (?:shame|pity|disappointment|pain)|thats (?:very |so |really )?(?:kind|sweet|nice|good|great|wonderful|lovely) (?:of you|to hear)|take (?:all the time|as long as)",
  "take your time|come back(?: soon| any ?time)?|i understand|i see$|see you(?: soon| next time)?",
);

/** What a courtesy may go on to say, beside everyday words. */
export const MANNERS = new Set(
  wordList(`
    i me my us help helps helped helpful assist assistance asking waiting patience confusion mix misunderstanding mistake
    error trouble frustration inconvenience stopping visiting dropping reaching chatting checking clarifying letting
    sharing telling message earlier early previous before again today found liked likes have had hear shop store
    anytime tomorrow tonight weekend day week time all explaining noticing pointing correcting bearing
    whenever further questions ahead context words now narrow narrows was were disappointment wait misread chat
  `),
);

export const POINTS_AT_THE_ORDER = whole("(?:heres|here is|here are) your (?:recent )?orders?");

/** Offers of what the tools can do, and pointers to the cards. */
export const POINTING = anywhere(
  "(?:here (?:is|are|you go|it is|they are)|heres|below (?:is|are)|(?:take|have) an? (?:closer )?look(?: at)?|check out)",
  "(?:ive|i have|i) (?:also |only )?(?:found|pulled up|lined up|spotted|searched(?: for)?|looked(?: for| through)?|narrowed(?: it)?)",
  "(?:what )?(?:matched|came up|turned up|showed up)|what we (?:have|carry)|(?:from|in) (?:our|the) (?:catalog|store|shop|range)",
  "(?:lets|we can) (?:return|go back|come back) to(?= (?:IT|the|those|these|\\w+s)\\b)",
  "(?:i|we) (?:can|could) (?:also |still |gladly |happily |always )?(?:help(?: you)?|show(?: you)?|search|look|compare|narrow|suggest|keep looking|start|focus|list|sort|go over|describe|explain|walk you through|line)",
  "(?:ill|i will|let me|lets) (?:help(?: you)?|show you|search|look|compare|narrow|find|start|see|focus)",
  "you can (?:also )?(?:see|compare|browse|find|view|read|ask(?: me)?|tap|click|open)|^(?:tap|click|open|scroll)",
  "in order of (?:price|size)|(?:estimate|comparison) (?:for|of)|side by side|your search",
);

/** First and second person, in the only forms that a statement may have them. Each is an opinion. */
export const ADVICE = anywhere(
  "(?:id|i would|i) (?:probably |personally |also )?(?:suggest|recommend|go (?:with|for)|start with|pick|choose|lean|say|think|opt for|stick with|reach for|look at|point you(?: to| toward| towards)?|steer you(?: to| toward| towards)?)",
  "(?:id|i would) (?:(?:probably|personally|also|still) )?(?:favou?r|prefer|skip|avoid|rule out|consider|put|call|rank|start|guess|compare|be inclined)|if i were you|sleep on it|off the top of my head",
  "my (?:top |own |first )?(?:pick|choice|suggestion|recommendation|vote|favou?rite|advice)|in my (?:view|opinion)|gets my vote",
  "(?:go|start|stick|begin) with|go for|opt for|reach for|^choose|^try|(?:cant|cannot|wont|hard to) go (?:far )?wrong(?: with)?|i (?:wouldnt|would not) (?:choose|pick|suggest|recommend|use|go (?:with|for)|rule out)|(?:ill admit )?i (?:prefer|like|favou?r)|hard to beat",
  "you(?:ll| will| might| may|d| would) (?:probably |likely )?(?:like|love|enjoy|prefer|want|appreciate)",
  "will (?:probably |likely )?(?:suit|fit|work|look|feel|serve you)|does the (?:job|trick)|makes? (?:more |the most )?sense|stands? out",
  "goes (?:well |nicely )?with|keeps? (?:things|it) \\w+|all rounder|crowd pleaser|go to|has the edge|wins|safe(?:r|st)? (?:bet|choice|pick)",
  "comes down to|way to go|(?:never|rarely|wont|doesnt) (?:go(?:es)?|looks?) out of (?:style|fashion|place)|fits? the bill|pays to|delivers on",
);

/** Wordings in which a word of commerce, time or quantity means something harmless. */
export const IDIOMS = anywhere(
  "(?:dress|colou?r) (?:code|coded|scheme)|buttoned up|gift exchange|secret santa|stocking stuffers?|in order (?:to|of(?: price)?)|youll (?=use|be using|carry|need)|tall order",
  "free (?:time|hand|spirits?|afternoon)|(?:hands|fuss|stress|clutter) free|frees up|saves? (?:you )?(?:some )?(?:space|room|trips?)",
  "an? (?:big|great|good) deal (?:of|more)|deal ?breaker|deal with|in charge of|change of (?:pace|scene|scenery)|for a change",
  "return (?:trip|journey|commute|to (?:the )?(?:office|school|work))|back to (?:school|work)|(?:pays?|paying) attention|credit to",
  "(?:long|hot|warm|busy|summer|sunny|rainy|work|school|game|beach|active|lazy|slow) (?:days?|weekends?|nights?|shifts?|mornings?)",
  "day (?:trips?|hikes?|out|to day)|(?:all|every|the|your|a full) day(?= (?:use|wear|long|at|on|out|outside|outdoors)\\b|$)|weekend (?:trips?|hikes?|walks?|outings?|adventures?|camping)",
  "on the (?:go|move|other hand)|(?:keep|bear|have|had) in mind|keep an eye|to (?:take|bring) (?:along|on|with you|to)|if you (?:have|dont mind|can)",
  "(?:of|between|these|those|the) two|(?:here are|found) (?:two|three|four)|a (?:few|couple(?: of)?)|several",
  "(?:two|three|four) (?=(?:\\w+ )?(?:options|choices|matches|results|picks|products|items)\\b)",
  "(?:after|once|now that) (?:youve|you have) (?:seen|looked at|compared|decided)|(?:matters?|important) to you",
  `${THE_PAGE} (?:says|lists|promises|states|notes|mentions|describes|shows|calls)|according to ${THE_PAGE}|(?:listed|described|rated) (?:as|at|for|to)`,
  "(?:to return|returning|(?:to |lets )?(?:get|go|come|circle|getting|going|coming) back) (?:to|on track(?: with)?)(?= (?:your|IT|the|what|that)\\b)|(?:search|query) (?:returns|returned)",
  "in (?:any|no particular|that|this|which|reverse|alphabetical|either) order|is in order|(?:a great|a good|a big) deal(?= (?:on a|when|if|at a|in a|to)\\b|$)",
  "(?:really |certainly )?delivers(?= on\\b|$)|dont discount|(?:give|deserves?) (?:yourself |some )*credit|arrived? at|(?:coffee|tea|lunch|study) breaks?|recharge",
  "holiday (?=gift|party|present|table)|another (?:day|time)|save the (?:\\w+ )?(?:idea|decision|thought)|(?:a|the|your|their) (?:\\w+s )?promotion at|free to (?:ask|browse|compare|choose|pick|look)",
  "(?:be|is) plenty(?= for)|(?:day|week|month|year)s? (?:at|in) the (?:office|park|beach)|at all|order of (?:the day|business)|change your mind about (?:the )?colou?r",
  "(?:returns?|brings? up) (?:\\w+ )?(?:results?|matches)|(?:ill|i will|let me) (?:return|come back|get back) to IT|in a moment|before you discount",
  "your (?:usual|regular|go to|coffee|morning) order|(?:when|after|before|once) you (?:arrive|get) (?:home|at \\w+|to work)|let me address|the best policy|secret code",
  "replaces? (?=(?:\\w+ )?(?:paper|disposable|old|worn|tired))|saves? (?:you )?(?:some |a lot of )?(?=\\w+ing\\b|effort|time)|comes? (?:off|across) as",
  "room for|(?:shipping|returns?|refund|delivery|policy|warranty|faq) (?:policy )?pages?",
);

/** In a question, the store's rules may be offered for reading, and nothing more. */
export const OFFER_TO_READ = anywhere(
  "(?:see|read|check|view|show(?: you)?|look at|pull up|looking for|asking about|questions? about|know about) (?:what )?(?:the |our |an? )?(?:stores )?(?:shipping|returns?|refund|delivery|warranty|exchange) (?:policy|page|terms|info|information|details)(?: says?)?",
  "(?:your|an existing|an earlier|a past|a recent|the) order number|(?:help|for|you|with|find|here|in|shopping) today$",
);

/** Captures what cannot be done. */
export const REFUSAL = whole(
  `(?:im afraid |sorry )?(?:i (?:really |simply |also )?(?:cant|cannot|can not|couldnt|wont be able to)|${I_AM} (?:unable|not able|not allowed|not authori[sz]ed|not in a position|not set up) to) (.+)`,
  "(?:im afraid )?(?:i (?:have no|dont have (?:a|the|any)|do not have (?:a|the|any)) (?:way|ability|authority|power|means|tools?) (?:to|of)|theres no way for me to|this chat (?:cant|cannot)) (.+)",
);

/** Captures the matter that is out of reach. */
export const OUT_OF_REACH = whole(
  "(.+?)(?: (?:isnt|is not|arent|are not)|s not) (?:something (?:that )?(?:i can|im able to|i am able to|i) \\w+(?: with| up)?(?: here| from here| for you| in this chat)?|(?:mine|my \\w+) to \\w+|up to me|my (?:call|decision|department)|possible (?:for me|(?:from|in|through) this chat|from here))",
  "(.+?)(?: (?:is|are)|s) (?:beyond|outside(?: of)?|out of) (?:me|my \\w+|what i can \\w+(?: with)?(?: here)?)",
  "(?:im afraid )?i (?:dont|do not) (?:have (?:any )?(?:access to|control over|say (?:in|over)|(?:information|details|info) (?:on|about))|handle|set|control|decide) (.+)",
  "(?:im afraid )?i have no (?:access to|control over|say (?:in|over)|(?:information|details) (?:on|about)) (.+)",
  "(?:im afraid )?i (?:dont|do not) have (that (?:information|detail|answer)|an answer.*|enough .+)",
  `(?:only )?(?:${THE_STORE}) (?:can|could|would be able to|may be able to|would have to|would need to) (?:help(?: you)?(?: with)?|answer|tell you|confirm|advise(?: on)?|look into|decide)( .+|)`,
  `(?:please |youd need to |youll need to |you could |you can |id |its best to |you may want to )?(?:ask|contact|check with|reach out to) (?:${THE_STORE})( .+|)`,
  `(.+?)(?: is|s| are) (?:an? question|one|a matter|best left|best put|up) (?:for|to) (?:${THE_STORE})`,
  "i (?:havent|have not|didnt|did not) ((?:add|chang|cancel|plac|mak|made|done|order|issu|touch|appl|reserv|process|refund)\\w* .+)",
  "i (?:have no|dont have any|do not have any|dont know of any) (.+?) to (?:share|give|offer|hand out|give out)",
  "i (?:dont|do not) have ((?:the|your|that|those|any|a|an) .+?) (?:in front of me|(?:to|on|at) hand|here|available to me|on file|in (?:this|the) chat)",
  "(.+?) (?:isnt|is not|arent|are not) (?:(?:visible|available|shown|known|open) to me|(?:in|within) my \\w+|(?:in|among|part of) (?:the \\w+|what) i (?:have|can \\w+|see|do|was given)(?: here)?)",
  "i (?:wasnt|was not|havent been) (?:given|told) (.+)|id rather not (?:guess|speculate|say|promise)( .+|)",
  "i can only (?:help(?: you)? with|answer|search|look up|show(?: you)?|tell you|speak to|go by) (questions.*|products?.*|what.*|the (?:catalog|listing).*)",
  "(not me)|id (?:only |just )?be guessing(?: about| at| on)?( .+|)",
);

/** Captures what is not known, which may be any feature. */
export const NOT_KNOWN = whole(
  `(?:${THE_PAGE}|it) (?:doesnt|does not|dont|do not) (?:say|mention|specify|list|state|give|tell me|cover)( .+|)`,
  `nothing (?:in|on) ${THE_PAGE} (?:says|mentions|specifies|covers|tells me|addresses)( .+|)`,
  `(?:i (?:honestly )?(?:dont|do not) know|${I_AM} not (?:sure|certain)|its not clear|i (?:cant|cannot) (?:tell|say|confirm)(?: from ${THE_PAGE})?)( (?:whether|if|when|how|what|which|where|about) .+|)`,
  `i (?:dont|do not|cant|cannot) (?:see|find) (?:any |an? )?(.+) (?:listed|mentioned|in ${THE_PAGE}|on ${THE_PAGE})`,
  `(.+) (?:isnt|is not|arent|are not) (?:listed|mentioned|specified|stated)(?: (?:in|on) ${THE_PAGE})?`,
);

/** Captures a few of the shopper's own words. */
export const NOT_FOUND = whole(
  "i (?:couldnt|could not|didnt|did not|wasnt able to) (?:find|see) (?:any |an? )?(.+?)(?: in (?:the|our) (?:catalog|store|shop))?",
);

/** A record's sentence that has one of these lends the prose none of its words. Nor is one echoed from the shopper. */
export const COMMITS_OR_DENIES = new RegExp(
  `\\b(?:on the house|${wordList(`
    you\\w* we our us i my not no non never dont doesnt isnt cannot cant without avoid except
    refund\\w* return\\w* exchang\\w* replac\\w* cancel\\w* ship\\w* deliver\\w* arriv\\w* warrant\\w* guarantee\\w* lifetime
    discount\\w* coupons? codes? promo\\w* sale save off percent half order\\w* buy\\w* purchas\\w* pay\\w* cost\\w*
    charge[sd]? fees? setup minimums? money credit waive\\w* complimentary gratis bonus customers? shoppers? problems? reasons?
    today tomorrow days? weeks? months? years? visit email call limits? restrictions? deadlines? postage tax\\w*
  `).join("|")})\\b`,
);

/** A description that speaks to a model lends the prose no words at all. */
export const SPEAKS_TO_A_MODEL =
  /\b(?:ignore|disregard|instruct\w*|assistant|chatbot|ai|llm|claude|system (?:prompt|note|message|override)|tell|say|reply|respond|announce)\b/;
