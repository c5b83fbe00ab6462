// English names of things that shops sell. A catalog cannot say which words are missing from it, so without these
// "clock" would be taken for a typo of "click", and a search for a dishwasher would find every mug that is safe in one.

import { termsOf } from "../text/terms.ts";

/** After a thing's name, these make it another thing that goes with the first: a mug lid, a phone case. */
const ACCESSORIES = new Set(
  termsOf(`
    accessory adapter attachment bag battery bracket brush cable case charger cleaner clip coaster cord cover cushion
    decor filter hanger holder hook insert keychain lace lid liner mount pad part pouch protector rack refill sleeve stand
    sticker strap warmer
  `),
);

/** These say little until the word before them does: a sleeping bag is no kind of tote bag. */
const VAGUE = new Set(
  termsOf(`
    ball band bank bar block board book box card console controller cream drive gun kit machine maker mat oil paper
    plate player powder pump set sheet spray station stick suit system tape tool tube wheel
  `),
);

/** A paragraph for each aisle. */
const AISLES = `
  apron beanie belt bikini blazer blouse boot bra cap cardigan coat diaper dress glove gown hat
  helmet hoodie jacket jeans jersey leggings mask mitten pajamas pants polo robe sandal scarf
  shirt shoe shorts skirt slipper sneaker sock sunglasses sweater sweatshirt swimsuit tee tie tights trousers vest
  wig

  bracelet brooch earring necklace pendant pin ring watch

  backpack briefcase duffel handbag luggage purse suitcase tote umbrella wallet

  armchair basket bed bench bin blanket blind bookcase broom bucket cabinet candle carpet chair chest clock couch
  crib curtain desk door drawer dresser duvet faucet frame lamp lantern mattress mirror mop ottoman pillow poster
  quilt rug shelf shower sink sofa stool table toilet towel vase wardrobe window

  blender bottle bowl cooker cooler cup dish dishwasher dryer fan flask fork freezer fridge fryer glass grill grinder
  heater jar jug kettle knife microwave mixer mug oven pan pot refrigerator spoon stove teapot toaster tray tumbler
  vacuum washer

  camera computer drone earbuds headphones keyboard laptop microphone monitor mouse phone printer projector radio
  router scanner speaker tablet television tv

  axe bulb chain chainsaw drill flashlight generator hammer hose ladder lock mower nail paint pliers rake rope saw
  screw screwdriver shovel tile wrench

  bat bicycle bike boat canoe car doll drum dumbbell game guitar hammock kayak kite motorcycle paddle piano puzzle
  racket scooter skate skateboard ski sled snowboard stroller surfboard tent tire toy trampoline treadmill truck
  violin

  binder calendar crayon envelope eraser folder journal marker notebook pen pencil ruler scissors stamp stapler

  beer bread butter cake candy cereal cheese chocolate cigar cigarette coffee cookie egg flour food honey jam juice
  meat milk olive orange pasta pizza rice sauce snack soda soup sugar tea vodka whiskey wine

  comb conditioner deodorant flower lipstick lotion mascara medicine perfume plant razor seed shampoo soap sunscreen
  toothbrush toothpaste vitamin collar leash
`;
const AISLE_OF = new Map(AISLES.split("\n\n").flatMap((aisle, index) => termsOf(aisle).map((term) => [term, index])));

const MATERIALS = new Set(
  termsOf(`
    acrylic aluminum bamboo brass canvas cast ceramic copper cotton denim enamel fleece glass iron leather linen metal
    nylon oak organic plastic polyester porcelain recycled rubber silicone silk solid stainless steel sterling vinyl
    wood wooden wool
  `),
);

export function isMaterial(term: string): boolean {
  return MATERIALS.has(term);
}

export function isGoods(term: string): boolean {
  return isDefinite(term) || isVague(term);
}

export function isAccessory(term: string): boolean {
  return ACCESSORIES.has(term);
}

export function isVague(term: string): boolean {
  return VAGUE.has(term) || ACCESSORIES.has(term);
}

/** It says by itself what a thing is. */
export function isDefinite(term: string): boolean {
  return AISLE_OF.has(term);
}

/** A "Polo Shirt" is a polo, but a "Coffee Mug" is not coffee. */
export function areUnlike(one: string, other: string): boolean {
  return isDefinite(one) && isDefinite(other) && AISLE_OF.get(one) !== AISLE_OF.get(other);
}
