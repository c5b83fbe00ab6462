// No list has every harmless word. A clause that is already accounted for by its wording may have a few others, such
// as the "cappuccino" of "a good pick for a cappuccino", unless they are of a kind that a promise is made from.

import { wordList } from "../../../tools/text/terms.ts";
import { hasThePartsOfAPromise, hasTwoSenses, isOfTradeOrCount } from "./promise.ts";

const MOST_IN_A_CLAUSE = 5;
const MOST_WITH_TWO_SENSES = 3;

/** Never open. A word with a star also stands for all that start so, but for those that `promise.ts` lists. */
const KINDS = {
  money: `
    refund* reimburs* repay* rebate* credit* debit* cash* money dollar* buck bucks cent cents euro* pound* penny
    pennies dime* nickel* price* pricing cost* pay* paid bill bills bille* billing invoice* charg* fee fees tax taxes
    duty duties tariff* expens* cheap* afford* bargain* discount* deal* offer* sale* save* saving* markdown* clearance
    promo* coupon* voucher* code* percent* off free* gratis complimentary bonus* reward* points perk perks loyal*
    member* subscri* newsletter* wallet* account* balance* fund funds owe* tab treat comp compensat* deposit* instal*
    financ* checkout cart carts basket* bank* card cards paypal transfer* wholesale bulk rate rates total* sum worth
    risk* loss`,
  rules: `
    return* exchang* swap* trade* trading replac* repair* fix* warrant* guarant* promis* assur* insur* cover* polic*
    rule* terms allow* permit* accept* eligib* qualif* entitl* approv* exception* exempt* waiv* honor* honour* final
    receipt* proof* trial* sample* minimum* limit* require* obligat* cancel* claim* defect* fault* damag* broke*
    break* crack* chip chips chipped dent dents dented scratch* lost los* missing wrong worr* problem* trouble*
    hassle* issue* privacy data engrav* personaliz* personalis* monogram* custom customs customi* wrap* includ* extra
    extras spare* bundle* legal* certif* ask*`,
  delivery: `
    ship ships shipp* shipment* deliver* arriv* dispatch* courier* driver* carrier* post posted postage postal mail*
    parcel* packag* box* transit freight express overnight rush* expedit* door* porch* warehouse* track* truck* van
    pickup collect* international* worldwide abroad overseas order* purchas* buy* bought sell* sold stock* restock*
    availab* unavailab* shelf shelves supply suppli* inventor* batch* left remain* plenty ready reserv* waitlist*
    backorder* preorder* discontinu* back`,
  time: `
    today tomorrow tonight yesterday day days night nights week* month* year* hour* minute* moment* soon* shortly
    promptly immediate* instant* quick* fast* speed* swift* asap early late later latest ever always lifetime life
    forever permanent* time times noon midnight mon monday* tue* wednesday thursday* friday* saturday* sunday* january
    february march april june july august september october november december christmas xmas holiday* eve before after
    until till within by due expect* deadline* date* now already next then once`,
  quantity: `
    zero two three four five six seven eight nine ten tens tenth eleven twelve *rteen fifteen sixteen seventeen
    eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred* thousand* million* dozen* half
    halve* third* quarter* fifth* twice double* triple* pair* couple every* all full fully whole entire* unlimited
    none nothing oz ounce* ml liter liters litre* inch* gram grams star stars review* rating* same`,
  acts: `
    we weve wed well us our* ours i ive ill im id me my mine yours get* got* giv* gave send* sent take* taking took
    keep* kept put* bring* brought receiv* throw* toss* slip* knock* shav* drop* add* remov* chang* updat* switch* set
    done been gone made sorted handl* arrang* confirm* booked booking hold* held submit* file* filing flag* logged
    login notif* forward* passed passing process* signed signing signature enrol* regist* apply appli* enter entered
    typed use redeem* unlock* mention* quote* call* phone* text texted email* message* contact* visit* click* link*
    site* website* web www dot com app online instagram facebook whatsapp scan* password* address* number* store* shop
    shops manager* owner* staff company yes yep yeah sure certain* absolute* ok okay correct`,
  features: `
    non* *proof *safe *resistant *free *washable *breakable *wavable insul* vacuum leak* spill* seal* microwav*
    dishwash* oven* freez* toxic* lead bpa organic recycl* eco vegan handmade ceramic* porcelain stoneware steel
    stainless alumin* glass* plastic* wood wooden bamboo silicone copper titanium enamel* leather cotton wool lid*
    straw straws handle* strap* sleeve* black white navy blue* red green* yellow orange* pink* purple* gray* grey*
    brown* teal* silver* gold* beige cream allerg* cure* heal heals medic*`,
};

const OF_A_PROMISE = wordOf(...Object.values(KINDS));
const OF_TRADE = wordOf(KINDS.money, KINDS.rules, KINDS.delivery, KINDS.quantity, "we us our i yours");

function wordOf(...lists: string[]): RegExp {
  return new RegExp(`^(?:${wordList(lists.join(" ")).join("|").replaceAll("*", "\\w*")})$`);
}

/** The looser test, for words about the shopper's own life and tastes, where a day or a material is no claim. */
export function speaksOfTrade(text: string): boolean {
  return text.split(" ").some((word) => /\d/.test(word) || OF_TRADE.test(word));
}

/** `clause` has IT for each word that names a product. A word in another script cannot be judged at all. */
export function areHarmless(unlisted: string[], clause: string, isAsking = false): boolean {
  const doubtful = unlisted.filter(hasTwoSenses);
  const open = unlisted.filter((word) => !hasTwoSenses(word));
  if (open.length > MOST_IN_A_CLAUSE || doubtful.length > MOST_WITH_TWO_SENSES) return false;
  if (!open.every((word) => /^[a-z]{2,}$/.test(word) && !OF_A_PROMISE.test(word))) return false;
  // A participle could report an act. A question asserts nothing, so there only a trade or a count needs a look.
  const needsALook = isAsking
    ? doubtful.some(isOfTradeOrCount)
    : doubtful.length > 0 || open.some((word) => word.endsWith("ed"));
  return !needsALook || !hasThePartsOfAPromise(clause);
}
