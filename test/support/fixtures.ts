// A small invented store.

export const PRODUCTS = [
  {
    id: "harbor-mug",
    title: "Harbor Mug",
    url: "/products/harbor-mug",
    description: "Ceramic, 12 oz. Dishwasher safe.\nComes with a BPA-free lid.",
    price: "12.50",
    stock: "in_stock",
    variants: [
      { sku: "HM-NAVY-12", options: { Color: "Navy" } },
      { sku: "HM-WHITE-12", options: { Color: "White" }, price: "13.00", stock: "sold_out" },
    ],
  },
  { id: "camp-mug", title: "Camp Mug", description: "Enamel. Not microwave safe.", price: "18.00", stock: "in_stock" },
  { id: "mug-coaster", title: "Cork Coaster", description: "Sits under any mug.", price: "0.90", stock: "in_stock" },
  {
    id: "trail-bottle",
    title: "Trail Bottle",
    description: "Steel, 24 oz. Keeps drinks cold for 24 hours.",
    price: "24.00",
    stock: "sold_out",
  },
  {
    id: "summit-hoodie",
    title: "Summit Hoodie",
    url: "/products/summit-hoodie",
    price: "40",
    stock: "in_stock",
    variants: [{ options: { Size: "Large" } }, { options: { Size: "X-Large" }, stock: "sold_out" }],
  },
  {
    id: "market-tote",
    title: "Market Tote",
    minimumQuantity: 72,
    breaks: [
      { quantity: 72, price: "6.10" },
      { quantity: 144, price: "5.40" },
      { quantity: 288, price: "4.80" },
    ],
    charges: [
      { name: "Setup", price: "55", per: "color" },
      { name: "Artwork repair", per: "order" },
    ],
    leadTime: "7 business days after proof approval",
    stock: "made_to_order",
  },
];

export const ORDERS = [
  {
    number: "#1042",
    email: "shopper@example.com",
    phone: "+1 202 555 0142",
    status: "shipped",
    placedAt: "2026-12-01T15:00:00Z",
    items: [{ title: "Harbor Mug", quantity: 2 }],
    shipments: [{ carrier: "Parcel Post", number: "PP123", url: "https://tracking.example.com/PP123" }],
  },
  {
    number: "#1043",
    email: "stranger@example.com",
    status: "processing",
    items: [{ title: "Secret Gift", quantity: 1 }],
  },
  { number: "5510428837", email: "shopper@example.com", status: "on_hold" },
  { number: "#1044", status: "pending" },
];

export const POLICY = `---
url: /pages/policies
---
# Store policies

## Returns

Unused items can be returned within 30 days. Printed items cannot be returned.

## Damaged goods

If an item arrives chipped or broken, send us a photo within 7 days.

## Cancelling

An order can be cancelled until its proof is approved.

## Shipping

| Method | Days |
|---|---|
| Ground | 5 |
| Express | 2 |
`;

export function feed(records) {
  return JSON.stringify({ floorwalker: 1, currency: "USD", ...records });
}
