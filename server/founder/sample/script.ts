// What the demo's invented shoppers ask. Their answers are not scripted: direct mode finds them in the demo's records.

export interface Visit {
  messages: string[];
  ratesDown?: boolean;
  /** A sentence of the kind that the prose check holds back. */
  heldProse?: string;
  opensCase?: { email: string; message: string };
}

export const EVERYDAY_VISITS: Visit[] = [
  { messages: ["Mugs under $10", "Is the first one dishwasher safe?"] },
  { messages: ["How much are 250 Market Totes?"] },
  { messages: ["Can I return printed items?"] },
  { messages: ["Where is my order?", "#1042, shopper@example.com"] },
  { messages: ["What artwork formats do you take?"] },
  { messages: ["Do you have hoodies in navy?", "Is there a size chart?"] },
  { messages: ["Do you sell yoga mats?"] },
  { messages: ["Insulated bottles"], heldProse: "These are very popular, and will be with you by Friday." },
  { messages: ["Pens for a trade show", "What is a setup charge?"] },
  { messages: ["Do you ship to Canada?"] },
  { messages: ["Is there a discount for charities?"], ratesDown: true },
  { messages: ["Can I get a sample first?"] },
  { messages: ["Any golf balls?"] },
];

export const LATEST_VISITS: Visit[] = [
  {
    messages: ["Order #1042, shopper@example.com", "Six of the mugs came chipped. I want a refund for those."],
    opensCase: { email: "shopper@example.com", message: "Six Harbor Mugs arrived chipped. Please refund those six." },
  },
  {
    messages: ["Do you offer rush service?", "I need to talk to a person"],
    opensCase: { email: "events@example.org", message: "Could 300 lanyards reach us within five working days?" },
  },
  { messages: ["Do you sell yoga mats?"] },
];
