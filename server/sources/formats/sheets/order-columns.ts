// What people and WooCommerce's export plugins call the columns of a sheet of orders. Names, addresses, notes and
// payment details are not here, so they are never read.

import { rolesBy } from "../table/rows.ts";

export const COLUMNS = {
  number: `order number, order no, order num, order reference, order ref, order name, sales order,
    sales order number, numéro commande, no commande, référence commande, Bestellnummer, Bestellnr, Bestell Nr,
    Auftragsnummer, número pedido, no pedido, número orden, numero ordine, bestelnummer, ordernummer, numer zamówienia,
    номер заказа, sipariş no, 注文番号, 订单号, 订单编号, 주문번호`,
  id: "order id, id commande, Bestell ID, id pedido, id ordine",
  // In a sheet of products "Order" is the sort order, so these count only beside a contact.
  looseNumber: `order, commande, Bestellung, Auftrag, pedido, ordine, заказ, invoice number, invoice no, invoice,
    receipt id, number, no, reference, ref, id`,
  email: `billing email, email billing, billing email address, email, email address, e-mail, contact email, buyer email,
    client email, E-Mail-Adresse, courriel, adresse email, email client, correo, correo electrónico, email cliente,
    mail, эл почта, почта, メールアドレス, 邮箱`,
  accountEmail: "customer email, customer email address, customer user email, user email, Kunden E-Mail",
  phone: `billing phone, phone billing, phone, phone number, customer phone, contact phone, buyer phone, mobile,
    mobile number, telephone, tel, Telefon, Telefonnummer, teléfono, telefone, celular, telefoon, телефон, 電話番号`,
  shippingPhone: "shipping phone, phone shipping, recipient phone, ship to phone, delivery phone",
  status: `order status, status, fulfillment status, fulfilment status, shipping status, delivery status, statut,
    statut commande, état commande, Bestellstatus, estado pedido, estado, status pedido, stato ordine, stato, статус,
    статус заказа, ステータス`,
  isShipped: "shipped, is shipped, sent, dispatched, despatched, fulfilled, versandt, versendet, expédié, enviado",
  payment: "payment status, financial status, paid, is paid, Zahlungsstatus, bezahlt, payé, pagado",
  paidAt: "paid date, date paid, paid at",
  placedAt: `order date, date order date, date ordered, ordered, ordered on, placed, placed at, placed on, created at, created,
    date created, sale date, purchase date, date, date commande, Bestelldatum, Datum, fecha pedido, fecha, data pedido,
    data ordine, data, дата заказа, дата, 注文日`,
  updatedAt: "updated at, last updated, modified date, date modified, modification date",
  shippedAt: `shipped date, date shipped, date shipped date, ship date, shipped on, shipped at, shipping date, dispatch date, fulfilled at,
    Versanddatum, date d'expédition, fecha envío`,
  deliveredAt: "delivered date, date delivered, delivered on, delivered at",
  cancelledAt: "cancelled at, canceled at, cancelled on, date cancelled",
  currency: "order currency, order currency code, currency, currency code, devise, Währung, moneda, moeda, valuta",
  total: `order total, order total amount, amount order total, grand total, total amount, total, amount, order amount, order value, montant,
    montant total, Gesamtbetrag, Gesamtsumme, Gesamt, Summe, Betrag, importe, importe total, valor total, totale, totaal,
    сумма, 合計`,
  refunded: "refunded total, order refund amount, refunded amount, amount refunded, refund amount, total refunded",
  itemTitle: `item name, product name, lineitem name, line item name, product title, item title, product, item, produit,
    nom produit, article, Artikel, Artikelname, Produkt, Produktname, producto, produto, prodotto, товар, 商品名`,
  itemQuantity: `quantity, qty, item quantity, item qty, lineitem quantity, lineitem qty, product qty, qty ordered, quantity ordered,
    quantity purchased, order quantity, order qty, units, quantity refund, product quantity, quantité, Menge,
    Anzahl, cantidad, quantidade, quantità, aantal, количество, 数量`,
  items: "line items, order items, items, products, items ordered, articles, productos",
  tracking: `tracking number, shipment tracking number, tracking numbers, consignment number, tracking no, tracking, tracking code, tracking id, awb, numéro suivi, suivi, Sendungsnummer,
    Trackingnummer, número seguimiento, seguimiento, código rastreio, трек номер`,
  carrier: `carrier, carrier name, courier, shipping carrier, tracking provider, tracking company, shipped via, ship via, transporteur,
    Versanddienstleister, transportista, transportadora, corriere`,
  trackingUrl: "tracking url, tracking link",
  // A bare "PO number" is usually the customer's own.
  purchaseOrders:
    "supplier po, supplier po number, supplier po no, vendor po, vendor po number, supplier purchase order",
};
export type Field = keyof typeof COLUMNS;

export const findOrderRoles = rolesBy({
  // Only WooCommerce's plugins have one of these.
  wooMark: /^(?:download.permissions|shipping.tax.total|cart.discount)/i,
  packedItem: /^line[ _]?item[ _]?\d+$/i,
  itemName: /^(?:product item|product|item) #?\d+(?: name)?$|^(?:product|item) name #?\d+$/i,
  itemCount: /^(?:product item|product|item) #?\d+ (?:quantity|qty)$|^(?:quantity|qty) #?\d+$/i,
});
