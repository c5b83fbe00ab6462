// What shoppers ask a store about, whatever the words. tools/words/subjects/ has the words, a file for each language.

interface Traits {
  /** How much it says about which passage is wanted. What went wrong says more than the remedy asked for. */
  weight: number;
  /** How sure its mention makes us that the question is about the pages and not about a product. */
  sureness: number;
}

const KIND_OF_ANSWER: Traits = { weight: 0.7, sureness: 0.15 };
const BROAD: Traits = { weight: 0.8, sureness: 0.6 };
const NARROW: Traits = { weight: 1.1, sureness: 0.7 };
const MISHAP: Traits = { weight: 1.5, sureness: 0.6 };
/** Its words are also said of products: "gift", "winter", "custom". */
const EVERYDAY: Traits = { weight: 0.9, sureness: 0.25 };

function all<const Name extends string>(traits: Traits, ...names: Name[]): Record<Name, Traits> {
  return Object.fromEntries(names.map((name) => [name, traits])) as Record<Name, Traits>;
}

export const MISHAPS = ["damaged", "defective", "wrongItem", "lost", "late"] as const;

export const SUBJECTS = {
  ...all(KIND_OF_ANSWER, "duration", "cost", "whoPays", "howTo"),
  ...all(BROAD, "shipping", "return", "refund", "payment", "warranty", "contact", "destination"),
  ...all(NARROW, "transit", "processing", "express", "carrier", "international", "customs", "tax", "shippingCost"),
  ...all(NARROW, "freeShipping", "tracking", "insurance", "notHome", "poBox", "pickup", "address", "preorder"),
  ...all(NARROW, "returnWindow", "returnShipping", "restocking", "startReturn", "refundTime", "storeCredit"),
  ...all(NARROW, "exchange", "receipt", "cancel", "wallet", "instalments", "invoice", "secure", "currency"),
  ...all(NARROW, "loyalty", "wholesale", "proof", "reorder", "sizeChart", "hours", "account", "privacy"),
  ...all(NARROW, "unsubscribe", "accessibility", "law", "copyright", "newTerms", "giftWrap", "secondHand"),
  ...all(MISHAP, ...MISHAPS),
  ...all(EVERYDAY, "domestic", "splitShipment", "outOfStock", "packaging", "weather", "weekend", "condition", "fit"),
  ...all(EVERYDAY, "finalSale", "gift", "giftCard", "expiry", "missingPart", "voided", "repair", "replacement"),
  ...all(EVERYDAY, "claim", "trial", "change", "ordering", "confirmation", "minimum", "card", "discount"),
  ...all(EVERYDAY, "priceChange", "subscription", "sample", "custom", "artwork", "setup", "care", "assembly"),
  ...all(EVERYDAY, "appearance", "location", "messages", "age", "liability", "business", "blank", "refused"),
};

export type Subject = keyof typeof SUBJECTS;

/** Narrow enough that a passage which never mentions it is unlikely to answer. */
export function isATopic(subject: Subject): boolean {
  return !isAKindOfAnswer(subject) && SUBJECTS[subject] !== BROAD;
}

/** A cost or a duration, which a passage on any subject may state. */
export function isAKindOfAnswer(subject: Subject): boolean {
  return SUBJECTS[subject] === KIND_OF_ANSWER;
}

/** A narrow subject is part of a broad one, for a question and a page alike. */
export const PART_OF: Partial<Record<Subject, Subject[]>> = {
  transit: ["shipping", "duration"],
  shippingCost: ["shipping", "cost"],
  freeShipping: ["shipping", "cost", "shippingCost"],
  destination: ["shipping"],
  returnWindow: ["return", "duration"],
  returnShipping: ["return"],
  startReturn: ["return", "howTo"],
  restocking: ["return", "cost"],
  refundTime: ["refund"],
  card: ["payment"],
  wallet: ["payment"],
  instalments: ["payment"],
};

interface Inference {
  from: Subject[];
  unless?: Subject[];
  /** Each with how likely it is to hold the answer. */
  to: Partial<Record<Subject, number>>;
}

const AFTER_THE_SALE: Subject[] = ["return", "refund", "exchange", "warranty", "cancel", "damaged", "defective"];

/** Where the answer is likely to be, given what the question names. */
export const INFERENCES: Inference[] = [
  { from: ["shipping", "duration"], unless: [...AFTER_THE_SALE, "processing"], to: { transit: 1, processing: 0.5 } },
  { from: ["duration"], unless: [...AFTER_THE_SALE, "processing"], to: { transit: 0.4, processing: 0.3 } },
  { from: ["shipping", "cost"], unless: ["return", "customs"], to: { shippingCost: 1, freeShipping: 0.5 } },
  { from: ["international", "cost"], to: { customs: 0.6 } },
  { from: ["international", "tax"], to: { customs: 1 } },
  { from: ["destination"], to: { international: 0.4 } },
  { from: ["express"], to: { transit: 0.4, shipping: 0.5 } },
  { from: ["carrier"], to: { shipping: 0.5 } },
  { from: ["late"], to: { lost: 0.4 } },
  { from: ["lost"], to: { late: 0.3, replacement: 0.3, insurance: 0.2 } },
  { from: ["address"], to: { change: 0.4 } },
  { from: ["change"], to: { cancel: 0.3 } },
  { from: ["return"], to: { returnWindow: 0.35 } },
  { from: ["return", "duration"], unless: ["refund"], to: { returnWindow: 1 } },
  { from: ["return", "cost"], to: { returnShipping: 1, restocking: 0.4, whoPays: 0.5 } },
  { from: ["return", "whoPays"], to: { returnShipping: 1 } },
  { from: ["return", "shipping"], to: { returnShipping: 0.6 } },
  { from: ["return", "howTo"], to: { startReturn: 1 } },
  { from: ["refund", "duration"], to: { refundTime: 1 } },
  { from: ["refund"], to: { return: 0.3, storeCredit: 0.3, refundTime: 0.2 } },
  { from: ["refund", "preorder"], to: { cancel: 0.8 } },
  { from: ["refund", "condition"], to: { return: 1 } },
  { from: ["refund", "discount"], to: { finalSale: 1 } },
  { from: ["return", "discount"], to: { finalSale: 1 } },
  { from: ["exchange"], to: { return: 0.3 } },
  { from: ["fit"], to: { exchange: 0.8, return: 0.5 } },
  { from: ["condition"], to: { return: 0.4 } },
  { from: ["damaged"], to: { defective: 0.35, replacement: 0.3 } },
  { from: ["defective"], to: { warranty: 0.6, damaged: 0.35, replacement: 0.3 } },
  { from: ["wrongItem"], to: { damaged: 0.2, exchange: 0.3 } },
  { from: ["missingPart"], to: { defective: 0.3, lost: 0.3 } },
  { from: ["priceChange"], to: { cost: 0.3 } },
  { from: ["refused"], to: { address: 0.3, return: 0.3 } },
  { from: ["repair"], to: { warranty: 0.6 } },
  { from: ["voided"], to: { warranty: 0.5 } },
  { from: ["payment"], to: { card: 0.4, wallet: 0.4 } },
  { from: ["unsubscribe"], to: { messages: 0.4 } },
  { from: ["location"], to: { pickup: 0.4, contact: 0.3 } },
  { from: ["hours"], to: { contact: 0.4 } },
];

/** A section that is headed by one of these is seldom the answer to a question that does not name it. */
export const SPECIAL_CASES: Subject[] = [
  ...AFTER_THE_SALE,
  ...(["international", "customs", "preorder", "lost", "address", "finalSale", "contact", "tracking"] as const),
  ...(["law", "liability", "privacy", "copyright", "messages", "unsubscribe", "age", "newTerms"] as const),
];
