# The demo's name and look. A floorwalker.yaml in the folder that is being served overrides them.
store:
  name: Tidewater Promo
  currency: USD
  contact:
    email: help@tidewater.example.com
    phone: +1 202 555 0100
widget:
  color: "#0f5c63"
  greeting: Hello. Ask about a product, a bulk price, an order or our policies.
  chips: [Mugs under $10, Can I return printed items?, Where is my order?]
