// The single words that prose may use without a record behind them, and with no look at their grammar. A statement's
// lists have none for a sum of money, a date, a count or handing something over, and no "I" or "we". Before adding one,
// try to build a promise from it. If you can, it belongs in `promise.ts` or `open-words.ts`.

import { wordList } from "../../../tools/text/terms.ts";

/** Each word also counts with an s on the end. */
function vocabulary(list: string): Set<string> {
  return new Set(wordList(list).flatMap((word) => [word, `${word}s`, `${word}es`, word.replace(/y$/, "ies")]));
}

/** These state nothing. */
export const LINKING = new Set(
  wordList(`
    a an the is are be being it its this that thats these theyre they them their one ones and or with in of on at for
    to from as if when where who which whichever whose while since because so then than too also both either each
    other others between among made comes come has having holds hold holding you your youre youd would could might may
    should very quite rather really pretty fairly bit little lot more most less least much many some any about around
    into like such here just only especially probably usually often generally definitely certainly though however
    otherwise instead overall actually personally honestly maybe perhaps well enough somewhat slightly else there
    theres what how can will youll hes shes he she his her him anyone whether without before even still again itself
    yourself along during by up alongside whatever almost nearly mostly mainly simply typically sometimes always
  `),
);

/** A statement with one of these is an opinion, which needs no record. */
export const ADVISING = vocabulary(`
  suit suited suitable fit fitting work good great better best nice nicer nicely ideal perfect excellent solid lovely
  fine handy useful practical sensible smart smarter natural obvious easy easier simple simpler classic timeless
  versatile stylish elegant sleek sleeker neat clean cleaner crisp bold bolder subtle understated neutral modern
  traditional casual formal professional polished cheerful fun friendly cozy cosy cozier comfortable thoughtful
  pleasant charming attractive appealing beautiful beautifully handsome refined minimal minimalist rugged sturdy
  sturdier tough tougher durable portable compact reliable dependable convenient bright brighter dark darker warmer
  roomy roomier generous favorite favourite standout winner appeal shine pick choice bet candidate contender option
  match alternative consider considering recommend recommended suggestion recommendation worth worthwhile prefer
  suggest tend look looking feel seem pair pairing complement hide contrast similar different closest think thinking
  lean favor favour sound sounds appreciate love like help narrow decide choose compare matter tell suffice enough
  beat pleasing sweet tasteful striking smartest safest simplest easiest handier nicest warm cheery modest happy
  happier proper hard harder tricky forgiving instinct popular worthy wise cute pretty prettier tempting turn broader
  came closer nearest meant geared aimed designed intended built depend
`);

/** Everyday things, people, places and pastimes: what a product is for, and who. */
export const EVERYDAY = vocabulary(`
  thing something anything everything someone everyone somebody people person kind sort type way idea point item
  product result selection range lineup collection catalog catalogue list listing card photo picture image description
  detail spec feature version model piece design style color colour shade tone palette finish shape size material
  capacity taste preference priority need purpose use using plan planning goal mind reason sense difference comparison
  decision deciding choosing question search budget brand branding logo theme vibe aesthetic decor home house office
  desk workplace workday kitchen table counter shelf cupboard cabinet room sofa couch bed bedside porch patio garden
  yard studio classroom school campus college dorm library cafe gym park beach pool lake mountain trail road car train
  bus bike boat camp campsite campfire cabin outdoor outdoors outside indoor indoors inside city town field site
  meeting conference event party wedding birthday anniversary graduation occasion celebration gathering picnic trip
  outing journey adventure vacation commute commuting commuter travel traveling travelling traveler traveller hike
  hiking hiker walk walking run running runner ride riding cycling cyclist camping camper workout exercise training
  practice sport yoga fishing reading reader writing studying working driving drive gift gifting present giveaway
  souvenir keepsake swag team staff colleague coworker client guest visitor customer attendee volunteer teacher
  student friend family parent kid child children teen adult partner mom mum dad host fan lover drinker recipient
  group crowd coffee tea latte espresso cappuccino cocoa chocolate water juice drink drinking beverage brew soup sip
  sipping breakfast lunch dinner meal snack drinkware cup refill hydration hydrated routine ritual habit lifestyle bag
  backpack purse pocket hand outfit wardrobe clothing clothes wear wearing gear accessory set setting space morning
  afternoon everyday daily regular occasional summer winter autumn weather season active busy quiet slow long longer
  short shorter quick hot chilled iced cool main usual typical general personal specific particular certain tight
  plain basic fancy special new old same whole own first second third fourth last latter former top small smaller
  large larger big bigger light lighter heavy heavier low high right important unsure sure undecided interested
  curious torn want wanted enjoy care spend stay sit live carry carrying fill pack packing serve see try browse
  browsing shopping start starting find finding know mean described mentioned asked said shown above below side
  together apart away toward towards do does make makes making go goes going stand out down over laptop computer
  keyboard book notebook pen paper screen tray holder seat drawer sink dish cleanup cleaning washing stain spill scuff
  scratch mark fingerprint smudge grip pour flavor flavour aroma steam ice lemonade smoothie cider milk wine cereal
  oatmeal toast pastry cookie brunch break nook corner window fireplace fire balcony deck lawn woods forest river hill
  coast sea sun sunny rain snow air nature wilderness track court pitch class lesson lecture job career boss manager
  employee hire neighbor neighbour sister brother mother father grandparent grandma grandpa husband wife son daughter
  couple relative companion buddy enthusiast beginner athlete company business club charity fundraiser festival fair
  tournament retreat reunion housewarming retirement appreciation errand chore task stroll jog climb climbing trek
  trekking backpacking biking sailing skiing gardening cooking baking relaxing lounging unwinding entertaining serving
  sharing staying spending sitting heading stash character charm personality appearance impression touch balance
  simplicity comfort convenience value quality strength versatility practicality function form volume scale middle
  bottom front edge dressy sporty outdoorsy earthy nautical festive playful sophisticated sober calm soft deep rich
  fresh pale decent reasonable strong smooth steady tidy homey homely humble ordinary common frequent rare likely
  unlikely relevant missing wider narrower various individual previous earlier original initial listed metal stands
  lead show hear say imagine wonder weigh weighing compared comparing seeing matching matched served picking picked
  chose chosen considered preferring liking leaning wondering lack moment case respect fact course example instance
`);

/** A question may also use these. It asks what the shopper wants, so it can name what a statement may not. */
export const ASKING = vocabulary(`
  whats whos whom why were was did had have shall i me my our get another approximately roughly brings bring deadline
  date timeline timeframe hoping hope preferred price priced quantity amount number unit print printed printing
  imprint artwork text share describe clarify specify check buy buying purchase ordering order essential must
  dealbreaker factor weight portability durability insulation insulated lid handle straw ounce interest catch eye
  caught after further already yet seen read necessary required fixed flexible limit maximum upper okay ok drawn open
  not used taking take bringing getting replace replacing upgrade upgrading time asking soon changed went wrong day
  owned primarily needed needing keep keeping cold ask
`);

export function isEveryday(word: string): boolean {
  return LINKING.has(word) || ADVISING.has(word) || EVERYDAY.has(word);
}
