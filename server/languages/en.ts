export const en = {
  help: "I can find products, check on an order, or show you what the store’s policies say.",
  about: "I’m an AI assistant, not a person. I answer from this store’s catalog, orders and policy pages.",
  closing: "Thanks for stopping by. Ask if you need anything else.",
  no_products: "I couldn’t find a product that matches. Try other words, or ask the store.",
  not_listed: "The store’s listing doesn’t say, so I can’t tell you either way.",
  not_covered: "I couldn’t find that in the store’s policy pages.",
  cannot_change:
    "This chat can’t refund, cancel or change anything, so your order stands as it is. " +
    "A person at the store can look into it.",
  order_not_found:
    "I couldn’t match those details to an order. Check the number, and use the email or phone that you gave at " +
    "checkout. A very recent order may not be here yet.",
  locked: "That’s too many tries, so order lookup is paused for now. A person at the store can look it up for you.",
  switched_off: "I can’t help with that here, but a person at the store can.",
  failed: "Something went wrong on our side. Please try again in a moment.",
  no_orders: "I couldn’t find a recent order under your account. If you ordered with another email, look it up here.",
  case_opened: "Your message is with the store, under reference {reference}. The reply will come by email, and here.",
  chip_products: "What do you sell?",
  chip_order: "Where is my order?",
  chip_returns: "What is your return policy?",
  asked_person: "Talk to a person",
  asked_order: "Order {number}",
  quote_request: "I would like a quote for {quantity} × {product}.",
};
