import type { Wordings } from "./phrases.ts";

export const EN: Wordings = {
  duration: `# day, # _ day, # _ week, # _ month, # _ hour, # year, # minute, # night, business day, working day, same day
    | how long, how soon, how fast, how quick*, how many _ day, how many _ week, how many _ hour, how many month, when,
    wait, eta, timeframe, time frame, what point, how late, by when, take long, take forever`,
  cost: `$, €, £, ₹, %, cost, fee, charge, rate, free, surcharge, calculated, deducted
    | how much, price, extra, expensive, pay extra, pay more, pay for, charged`,
  whoPays: `responsib*, at your cost, your expense, our expense, you pay, we pay, will pay, need to pay, we cover, prepaid,
    pre paid, deduct*, borne, bear | who pay, who cover, do you cover, do i pay, have to pay, on me, out of pocket, on you`,
  howTo: `how to, step, initiate, instruction, portal, form, submit, request, email us, contact us, reach out
    | how do i, how can i, how do we, what do i do, what should i do, what now, procedure, process for, where do i`,

  shipping: `ship, shipped, shipping, shipment, deliver, delivered, delivery, deliveries, freight
    | postage, post, posted, mail, mailed, send, sent, parcel, package, arrive*`,
  transit: `delivery time, shipping time, transit, estimated delivery, delivery estimate, to arrive, to be delivered,
    take _ # _ day, take _ # _ week, deliver* _ within, arrive _ within, standard shipping
    | get here, get to me, get there, reach me, show up, turn up, receive my, get my order, get my stuff, will i get it, have it by, to come, days to`,
  processing: `processing, process _ order, order _ processed, dispatch*, despatch*, ship* _ within, ship* out, fulfil*,
    production time, lead time, turnaround, handling time, cut off, cutoff, leave within, ship* immediately
    | send _ out, sent out, go out, goes out, leave _ warehouse, to make, to print, before _ ship*, when _ ship, get made, packed`,
  express: `express, expedit*, overnight, next day, rush, # day air, two day, same day, priority mail, priority shipping
    | fastest, quickest, faster, quicker, urgent*, hurry, asap, sooner, speed up, tomorrow, last minute, in time`,
  carrier: `carrier, courier, usps, ups, fedex, dhl, royal mail, canada post, australia post, dpd, evri, purolator, ship via
    | who deliver, ship with, shipping compan*, delivery compan*, delivery service, who _ ship*`,
  destination: `ship to, deliver to, ship across, deliver across, ship within _ only, only ship, shipping location, we ship,
    countries, nationwide, region, zone, destination, remote area, rural, contiguous, alaska, hawaii, territories
    | ship* _ to, deliver* _ to, send _ to, post to, where _ ship, where _ deliver, i live, my area, my country, my city`,
  international: `international*, overseas, abroad, worldwide, the world, other countries, most countries, outside,
    europe*, eu, asia, africa, south america, middle east | another country, foreign, my country`,
  domestic: "domestic*, united states, usa, contiguous, continental | the us, the states, america",
  customs: `customs, duty, duties, tariff, import, imported, brokerage, ddp, ddu, vat | border, declar*`,
  tax: "tax, taxes, taxed, vat, gst, hst, exempt*",
  shippingCost: `shipping cost, shipping rate, shipping charge, shipping fee, delivery charge, delivery fee, delivery cost,
    cost of shipping, flat rate, calculated at checkout, postage, shipping _ calculated`,
  freeShipping:
    "free _ shipping, free _ delivery, ship* _ free, delivery _ free, orders over, purchases over | free postage",
  tracking: `track, tracked, tracking, shipping confirmation | where _ package, where _ parcel, follow _ order, follow _ parcel,
    follow _ package, know _ shipped, on its way, on the way, where it is, where _ order`,
  late: `delay*, late, overdue, longer than | stuck, still waiting, hasnt moved, not moving, taking so long, taking forever,
    been _ week, supposed to, should have, still not, still no, still nothing`,
  lost: `lost, not arrive, not receive, not received, missing package, missing parcel, undeliver*, stolen, marked _ delivered,
    theft | lose, loses, never _ arrive*, never came, never got, never show*, never received, go missing, goes missing,
    went missing, gone missing, stole, steal, porch, says delivered, shows delivered, disappear*, vanish*, doesnt arrive,
    didnt arrive, hasnt arrived, hasnt come, didnt get, didnt receive, havent received`,
  insurance: "insur*, shipping protection, package protection",
  notHome: `signature, front door, no one is home, not home, not at home, delivery attempt, redeliver*, lobby, curbside, doorstep
    | sign for, be home, be in, nobody _ home, im out, im away, at work, miss _ delivery, leave it, upstairs, apartment, neighbo*`,
  poBox: "po box*, p o box*, post office box*, apo, fpo, parcel locker | military address, military base",
  pickup:
    "pickup, pick _ up, picked up, click and collect, collect _ order, local collection | collect, come get, come and get, come by",
  address: `shipping address*, delivery address*, incorrect address, wrong address, address change, incomplete address, reroute
    | address, street, moved house, we moved, i moved, moving, zip, postcode, postal code, pin code, pincode, house number,
    apartment number, flat number, unit number, redirect, somewhere else, old house, old place, wrong place`,
  splitShipment: `separately, ship together, split, partial shipment, combined, multiple addresses, separate order, all items are ready
    | same box, together, one box, two boxes, separate, part of my order, half _ order, rest of, one package, several addresses,
    different addresses, two addresses, combine`,
  preorder: `preorder*, pre order*, backorder*, back order*, presale, made to order | not out yet, not released, comes out, upcoming`,
  outOfStock: "out of stock, sold out, back in stock, restock, restocked, unavailable, discontinued, waitlist",
  packaging: "packaging, packed, original box, discreet, wrapped | the box, packet",
  weather: "weather, winter, heat pack, cold pack, freez*, melt* | cold, snow, summer, frost",
  weekend: "weekend, holiday, saturday, sunday, monday, friday | christmas",

  return: `return, returned, returning, returnable, send _ back, sent back, ship _ back, not satisfied
    | mail _ back, post _ back, take _ back, bring _ back, give _ back, sending _ back, go back, change* _ mind, dont like,
    didnt like, dont want, no longer want, not happy, unhappy, hate, regret, dont need`,
  returnWindow: `return* _ within, # day return, days to return, days of delivery, days of receiving, days of receipt, days from,
    return window, return period, have # _ day | how long _ have, days do i have, too late, deadline, time limit, ago, still return`,
  condition: `unused, unworn, unwashed, unopened, opened, sealed, original condition, original packaging, new condition, tag,
    assembled, unassembled, resal* condition, worn, used product, hygien*
    | wore, washed, laundry, tried, used it, used them, used some, used once, already used, half used, open it, unwrapped,
    threw _ away, threw out, without _ box, no box, built, put _ together, installed, seal, started using`,
  returnShipping: `return shipping, return postage, return label, prepaid label, pre paid label, shipping label, free return,
    cost _ return, shipping _ return, return cost`,
  restocking: "restocking, re stocking, handling fee",
  startReturn: `rma, return authori*, return portal, return form, start _ return, initiate _ return, place a return,
    request _ return, return address`,
  refund: `refund*, reimburs*, money _ back, credited | cash back, get _ back, pay me back, paid back, my money`,
  refundTime: `refund* _ within, refund _ processed, process _ refund, original _ payment, your bank, your statement, refund _ issued,
    issue _ refund | back on my, back in my, back to my, same card`,
  storeCredit: "store credit, credit note, shop credit, merchandise credit",
  exchange: `exchang*, different size, another size | swap*, trade, switch _ for, different one, another one, bigger, smaller,
    size up, size down, different colo*, another colo*, something else, instead`,
  fit: `incorrect size, wrong size, not fit | doesnt fit, dont fit, didnt fit, too small, too big, too large, too tight,
    too loose, too short`,
  finalSale: `final sale, sale item, clearance, non returnable, nonreturnable, non refundable, not eligible, cannot be returned,
    discounted | on sale, in the sale, marked down, markdown, reduced, outlet, black friday, floor model`,
  gift: "gift, gifted, gifter | present, birthday, bought me, gave me, given, bought for me",
  giftCard: "gift card, giftcard, gift certificate, gift voucher",
  giftWrap: "gift wrap*, giftwrap*, gift message, gift note, gift receipt, gift box",
  receipt: "proof of purchase, original receipt, a receipt, your receipt, packing slip | receipt",
  expiry: "expir*, valid for, good for, valid until | run out, deadline, use it by, shelf life",

  damaged: `damage*, broken, cracked, chipped | broke, smash*, crush*, shatter*, dent, dented, bent, torn, ripped, tear, rip,
    leak*, scratch*, crack, chip, squash*, in pieces, spill*, melted, ruined, busted, snapped, soaked, hole, dead, mangled`,
  defective: `defect*, fault*, malfunction*, workmanship, dead on arrival, doa, misprint*
    | not work*, doesnt work, dont work, wont work, isnt working, stopped, wont _ on, wont charge, died, break, fell apart,
    falling apart, came apart, peel*, wobbl*, fail*, quit working`,
  wrongItem: `wrong item, wrong product, wrong goods, incorrect item, incorrect product, incorrect order, or incorrect
    | sent _ wrong, got _ wrong, received _ wrong, wrong thing, wrong one, wrong colo*, not what i ordered, someone elses,
    got _ instead, sent _ instead, mix* up, different from what, got _ different, received _ different`,
  missingPart:
    "missing part, missing item, missing piece, replacement part, spare, parts request | missing, screw, hardware, left out",
  warranty: "warrant, warranty, warranties, warrantied, guarantee | covered, coverage, guaranteed",
  voided: `void*, misuse, abuse, wear and tear, normal wear, not cover*, remain valid, modification, neglect
    | invalidate, dropped, my fault, wore out, worn out, accidentally, by accident, stain*`,
  repair: "repair*, servicing, service call | fix, fixed",
  replacement: "replace*, reship*, resend, remake, reprint | send another, new one, send _ again",
  claim: "claim, photo, evidence, report, notify us",
  secondHand:
    "transferable, original purchaser, original owner, second hand, secondhand | bought _ used, new owner, ebay",
  trial: "trial, # night, risk free, satisfaction guarantee | try _ out, try before, test it",

  cancel: `cancel* | call _ off, stop _ order, undo, back out, pull out, by mistake, ordered twice, duplicate order, withdraw`,
  change: `modif* _ order, chang* _ order, edit _ order, amend*, order change, adjust*, update your, can change, be changed
    | change, edit, modify, update, add _ order, add another, add more, add one, add something, remove, forgot to, typo`,
  ordering: "place an order, how to order, how to buy | how _ order, how _ buy, where _ buy, order by, order over",
  confirmation: "confirmation, order status | go through, went through",
  minimum: "minimum, moq | smallest order, fewest, at least, just one, only one, how few",

  payment: `payment, pay by, pay with, we accept, checkout option | pay, paying, do you take, do you accept`,
  card: "credit card, debit, visa, mastercard, amex, american express, discover, card detail | card",
  wallet: `paypal, apple pay, google pay, shop pay, venmo, upi, net banking, bank transfer, wire, ach, cheque, cash on delivery,
    cod, crypto*, bitcoin | ethereum, paytm, gpay, zelle, cash, e transfer`,
  instalments: `instalment, installment, klarna, afterpay, affirm, sezzle, clearpay, financing, pay later, emi, payment plan
    | monthly, split _ payment, spread _ cost, pay over time, layaway`,
  invoice: "invoice, purchase order, net #, on account | po, payment terms",
  secure: `secur*, encrypt*, ssl, pci, fraud*, not store | safe to, safe _ card, card _ safe, payment _ safe, site safe,
    hack*, scam, legit, trust, save _ card, keep _ card, store _ card`,
  currency: "currenc*, exchange rate, us dollar, usd, cad, aud",
  discount: "discount, coupon, promo, promotion, voucher, promo code, discount code | code, deal, percent off, student",
  priceChange: `price match*, price drop*, price adjust*, lower price, price _ change, pricing error, the difference, obvious error
    | cheaper, went on sale, price _ down, wrong price, price _ wrong, price went, price _ mistake`,
  loyalty: "loyalty, reward, points, referral, affiliate, membership",
  wholesale: `wholesale*, resale, resell*, bulk, retailer, stockist, distributor, dealer, personal use, trade account
    | sell them, sell your, sell _ my, my _ shop, my _ store, carry your, stock your`,
  subscription: "subscription, recurring order, auto renew*, autoship | skip, pause",

  sample: "sample, swatch*, tester | see one, feel _ fabric",
  custom: "custom, customi*, personali*, engrav*, embroider*, monogram*, printed, imprint, bespoke | my name, our name",
  artwork: "artwork, vector, file, dpi, pdf, svg, eps, png, jpeg, logo, resolution | jpg, design, blurry, format",
  proof: "proof, mockup, mock up | preview, see _ before, approve",
  setup: "setup, set up charge, set up fee",
  reorder: "reorder*, repeat order | order again, same _ again, order more",
  sizeChart: `size chart, size guide, sizing, measurement, measure, chest, waist, bust, inseam, hips
    | what size, which size, true to size, run small, run large, run big`,
  care: "care, cleaning, maintain*, maintenance, washing instruction | clean, wash, look after",
  assembly: "install, installation, installer, assembly, manual | assemble, set it up, hook up",
  appearance: `as pictured, as illustrated, may vary, variation, shade, color match*, colour match*, accura*, inaccura*, description
    | look like, look* different, picture, same as _ photo, like _ photo, in _ photo, pantone, pms, exact colo*`,

  contact: `contact, phone, telephone, whatsapp, customer service, customer support | call you, reach you, email, in touch, number to call`,
  hours:
    "opening hours, business hours, store hours, we are open, monday _ friday, # am, # pm | your hours, you open, you close, what time",
  location:
    "located, showroom, warehouse, headquarter*, visit us, in store | where are you, based, physical, in person, visit",
  account: "your account, an account, password, log in, login, sign in, guest | my account",
  privacy:
    "privacy, personal data, personal information, cookie policy, gdpr, third parties | my data, my info*, my details, share my, sell my",
  unsubscribe:
    "unsubscrib*, opt* out, reply stop, mailing list | stop _ text*, stop _ email*, stop _ message, text* _ stop, email* _ stop, spam*, take me off",
  messages: "sms, text messag*, mobile messag*, newsletter, marketing | texts, texting",
  accessibility: "accessib*, wcag, assistive, disabilit*, screen reader | blind, disabled, visually impaired",
  age: "years of age, age restriction, minors, guardian, under the age, age of | how old, years old, underage, under 18, teen*, age",
  law: "governing law, governed, jurisdiction, arbitrat*, court, dispute, statutory, consumer law | sue, lawsuit, legal*, law, my rights",
  liability:
    "liable, liability, indemn*, consequential | injur*, allerg*, reaction, rash, hurt, harm*, compensat*, responsible",
  copyright: `intellectual property, copyright*, trademark*, reproduc*, permission
    | use your _ photo, use your _ image, use your _ picture, use your logo, repost, copy, my blog, my website`,
  newTerms:
    "modify these terms, update these terms, changes to _ terms, revised terms, in force | terms _ change, change _ terms, policy _ change, change _ polic*, rules change",
};
