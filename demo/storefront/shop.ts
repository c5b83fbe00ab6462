export const SHOP = {
  name: "Tidewater Promo",
  currency: "USD",
  email: "help@tidewater.example.com",
  phone: "+1 202 555 0100",
};

export const POLICY_LINKS = [
  { label: "Proofs", href: "/pages/proofs" },
  { label: "Shipping", href: "/pages/shipping" },
  { label: "Returns", href: "/pages/returns" },
  { label: "FAQ", href: "/pages/faq" },
];

/** An order in exports/orders.json that a visitor is invited to look up. */
export const SAMPLE_ORDER = { number: "#1042", email: "shopper@example.com" };
