import { isUnspaced, termsOf } from "../text/terms.ts";

/** Each group's words or phrases name one thing. */
export type Synonyms = string[][];

/** `own` is the merchant's. A `near` one is another thing, which may do when the store lacks the one asked for. */
export type Kinship = "own" | "same" | "near";

/** Groups of phrases in terms, under each term that one of their phrases starts with. */
type Groups = Map<string, Synonyms>;

const SAME = groupsIn(`
  hoodie, hooded sweatshirt, hoody; sweater, jumper, pullover; sneaker, trainer; pants, trousers; vest, gilet;
  swimsuit, bathing suit, swimwear; purse, handbag; backpack, rucksack, knapsack; suitcase, luggage; tote, tote bag;
  duffel, duffel bag; polo, polo shirt; fanny pack, bum bag, waist bag; sunglasses, sunnies; kid, child; women, ladies;
  diaper, nappy; stroller, pushchair, pram; sofa, couch; duvet, comforter; closet, wardrobe; nightstand, bedside table;
  bookcase, bookshelf; curtain, drape; faucet, tap; refrigerator, fridge;
  grill, barbecue, bbq; skillet, frying pan; cutlery, flatware, silverware;
  trash, garbage, rubbish; wrench, spanner; flashlight, torch; sticker, decal; keychain, keyring, key ring;
  umbrella, brolly; tv, television; phone, cellphone, smartphone; earbuds, earphones; bike, bicycle;
  flash drive, thumb drive, usb stick, usb drive, memory stick; power bank, portable charger; perfume, fragrance;
  sunscreen, sunblock, sun cream; soda, soft drink; gift card, gift certificate, gift voucher
`);
const NEAR = groupsIn(`
  hoodie, sweatshirt; hat, cap, beanie; jacket, coat; rug, carpet; cupboard, cabinet; cushion, pillow;
  cup, mug, tumbler; bottle, flask; lamp, light; notebook, journal, notepad; headphones, earbuds; cookie, biscuit
`);
const ownAsTerms = new WeakMap<Synonyms, Groups>();

export interface Synonym {
  /** How many of the terms it stands for. */
  length: number;
  phrase: string;
  kinship: Kinship;
}

/** The other names for whatever these terms start with. */
export function synonymsAt(terms: string[], own: Synonyms): Synonym[] {
  const ownGroups = ownAsTerms.get(own) ?? asTerms(own);
  ownAsTerms.set(own, ownGroups);
  const said = `${terms.join(" ")} `;
  return [...within(ownGroups, said, "own"), ...within(SAME, said, "same"), ...within(NEAR, said, "near")];
}

function within(groups: Groups, said: string, kinship: Kinship): Synonym[] {
  const likely = groups.get(firstTermOf(said)) ?? [];
  return likely.flatMap((group) => {
    const match = group.find((phrase) => said.startsWith(`${phrase} `));
    if (!match) return [];
    // Such a script has a term for each pair of characters, and they are all one word of the search.
    const length = isUnspaced(match) ? 1 : match.split(" ").length;
    return group.filter((phrase) => phrase !== match).map((phrase) => ({ length, phrase, kinship }));
  });
}

function firstTermOf(phrase: string): string {
  return phrase.split(" ", 1)[0] ?? "";
}

function groupsIn(list: string): Groups {
  return asTerms(list.split(";").map((group) => group.split(",")));
}

function asTerms(synonyms: Synonyms): Groups {
  const groups: Groups = new Map();
  for (const names of synonyms) {
    const phrases = names.map((name) => termsOf(name).join(" ")).filter(Boolean);
    // Longest first, so that "tote bag" is tried before "tote".
    phrases.sort((a, b) => b.length - a.length);
    for (const first of new Set(phrases.map(firstTermOf))) groups.set(first, [...(groups.get(first) ?? []), phrases]);
  }
  return groups;
}
