// No list has every harmless word. A clause that is already accounted for by its wording may have a couple of others,
// such as the "cappuccino" of "a good pick for a cappuccino", unless they are of a kind that a promise is made from.

import { wordList } from "../../../tools/text/terms.ts";

const MOST_IN_A_CLAUSE = 2;

/** A word with a star also stands for all that start so. */
const KINDS = {
  money: `
    refund* reimburs* repay* rebate* credit* debit* cash* money dollar* buck* cent* euro* pound* penn* dime* nickel*
    price* pricing cost* pay* paid bill* invoice* charg* fee* tax* duty duties tariff* expens* cheap* afford* bargain*
    discount* deal* offer* sale* sav* markdown* clearance promo* coupon* voucher* code* percent* off free* gratis
    complimentary bonus* reward* point* perk* loyal* member* subscri* newsletter* wallet* account* balance* fund* owe*
    tab treat* comp compensat* deposit* instal* financ* interest checkout cart* basket* bank* card* paypal transfer*
    wholesale bulk rate* total* sum worth risk* loss`,
  rules: `
    return* exchang* swap* trade* trading replac* repair* fix* warrant* guarant* promis* assur* insur* cover* polic*
    rule* term* allow* permit* accept* eligib* qualif* entitl* approv* exception* exempt* waiv* honor* honour* final
    receipt* proof* trial* sample* minimum* limit* require* obligat* cancel* claim* defect* fault* damag* broke* break*
    crack* chip* dent* scratch* lost los* missing wrong worr* problem* trouble* hassle* issue* privacy data engrav*
    personali* monogram* custom* wrap* includ* extra* spare* bundle* legal* certif* ask*`,
  delivery: `
    ship* deliver* arriv* dispatch* courier* carrier* post* mail* parcel* packag* box* transit freight express overnight
    rush* expedit* door* porch* warehouse* track* truck* van pickup collect* international* worldwide abroad overseas
    order* purchas* buy* bought sell* sold stock* restock* availab* unavailab* shelf shelves supply suppli* inventor*
    batch* left remain* plenty ready reserv* waitlist* backorder* preorder* discontinu* back`,
  time: `
    today tomorrow tonight yesterday day* night* week* month* year* hour* minute* moment* soon* shortly promptly
    immediate* instant* quick* fast* speed* swift* asap early late* ever* always lifetime life forever permanent* time*
    noon midnight mon* tue* wednesday thursday* friday* saturday* sunday* january february march april june july august
    september october november december christmas xmas holiday* eve before after until till within by due expect*
    deadline* date* now already next then once`,
  quantity: `
    zero two three four five six seven eight nine ten* eleven twelve *teen twenty thirty forty fifty sixty seventy eighty
    ninety hundred* thousand* million* dozen* half halve* third* quarter* fifth* twice double* triple* pair* couple every*
    all full* whole entire* unlimited none nothing oz ounce* ml liter* litre* inch* gram* star* review* rating* same`,
  acts: `
    we weve wed well us our* ours i ive ill im id me my mine yours get* got* giv* gave send* sent take* taking took keep*
    kept put* bring* brought receiv* throw* toss* slip* knock* shav* drop* add* remov* chang* updat* switch* set done
    been gone made sort* handl* arrang* confirm* book* hold* held submit* fil* flag* log* notif* forward* pass* process*
    sign* enrol* regist* apply appli* enter* typ* use redeem* unlock* mention* quote* call* phone* text* email* message*
    contact* visit* click* link* site* website* web www dot com app online instagram facebook whatsapp scan* password*
    address* number* store* shop* manager* owner* staff company yes yep yeah sure* certain* absolute* ok okay correct`,
  features: `
    *proof *safe *resistant *free *able insul* vacuum leak* spill* seal* microwav* dishwash* oven* freez* toxic* lead bpa
    organic recycl* eco* vegan handmade ceramic* porcelain stoneware steel stainless alumin* glass* plastic* wood* bamboo
    silicone copper titanium enamel* leather cotton wool lid* straw* handle* strap* sleeve* black white navy blue* red*
    green* yellow* orange* pink* purple* gray* grey* brown* teal* silver* gold* beige cream* allerg* cure* heal* medic*`,
};

const OF_A_PROMISE = new RegExp(`^(?:${wordList(Object.values(KINDS).join(" ")).join("|").replaceAll("*", "\\w*")})$`);

/** A participle could report an act, and a word in another script cannot be judged at all. */
export function areHarmless(unlisted: string[]): boolean {
  const isHarmless = (word: string): boolean =>
    /^[a-z]{2,}$/.test(word) && !word.endsWith("ed") && !OF_A_PROMISE.test(word);
  return unlisted.length <= MOST_IN_A_CLAUSE && unlisted.every(isHarmless);
}
