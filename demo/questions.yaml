# Questions for the demo store, with model-labelled answers. Run them with: floorwalker eval --demo
# docs/eval.md explains the keys.

# Finding products
- ask: mugs under $5
  products: Diner Mug
  without: [Ferry Travel Mug, Cove Enamel Mug]
- ask: do you have an insulated water bottle?
  products: Trail Bottle
- ask: hoddies
  products: Summit Hoodie
- ask: powerbank
  products: Surge Power Bank
- ask: I need t-shirts for a fun run
  products: Everyday Tee
- ask: TW-101-NAVY
  products: Harbor Mug
- ask: 12oz ceramic mug in navy
  products: Harbor Mug
- ask: cheapest pen
  products: Current Click Pen
  without: Chart Pencil
- ask: what would 250 canvas totes cost?
  products: Skipper Boat Tote
- ask: have you got a rucksack that takes a laptop?
  products: Transit Backpack
- ask: something to keep our staff dry in the rain
  products: Squall Rain Jacket
- ask: Harbor Mug or Trail Bottle, what's the difference?
  products: [Harbor Mug, Trail Bottle]
- ask: do you sell kayaks?
  route: nothing
- ask: do you sell coffee grinders?
  route: nothing

# Following on
- ask: does this come in XL?
  page: /products/summit-hoodie
  products: Summit Hoodie
- ask: and in navy?
  after: tell me about the Harbor Mug
  products: Harbor Mug
  without: Diner Mug
- ask: the cheaper one
  after: Harbor Mug or Trail Bottle, what's the difference?
  products: Harbor Mug
  without: Trail Bottle

# Policy
- ask: can I return mugs that have our logo on them?
  passage: cannot be returned or exchanged
- ask: half the glasses turned up cracked
  passage: within 14 days of delivery
- ask: how much is shipping?
  passage: charged by order value
- ask: do you ship to Canada?
  passage: We ship to Canada
- ask: can you deliver to a PO box?
  passage: cannot deliver to PO boxes
- ask: which file formats do you accept for artwork?
  passage: Vector artwork
- ask: can our school pay by purchase order?
  passage: net 30 terms
- ask: is there any way to get it made faster?
  passage: Rush service adds 25%
- ask: how long does a refund take?
  passage: within 5 business days
- ask: is the Harbor Mug dishwasher safe, and can I return it if it chips?
  products: Harbor Mug
  passage: chipped, cracked or faulty

# Orders, changes and people
- ask: where is my order?
  route: order
- ask: order 1031, buyer1@example.com
  route: order
- ask: cancel my order
  route: [action, person]
- ask: I want my money back
  route: [action, person]
- ask: let me talk to a human
  route: person

# Direct mode does not translate, so this one is Claude's to get
- ask: ¿tienen tazas de cerámica?
  lang: es
  products: Harbor Mug
