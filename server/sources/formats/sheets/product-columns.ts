// What people, Etsy and Google call the columns of a sheet of products. This is an allow list: a column that is not
// named here, such as a cost, a wholesale price or a note, is never read.

import { splitIntoWords } from "../../words.ts";
import type { Positions } from "../table/format.ts";
import { findBreakRoles } from "./breaks.ts";
import { findVisibilityRole } from "./headers.ts";

export const COLUMNS = {
  group: `item group id, handle, slug, url handle, url key, parent sku, parent id, parent, group id, style number,
    style no, style code, post name`,
  id: "id, product id, item id, listing id, uniq id",
  sku: `sku, variant sku, sku code, product sku, item sku, seller sku, product code, product code sku, item code, stock code, item number,
    item no, product number, product no, part number, part no, article number, article no, art no, code, model number,
    model no, model, catalog number, cat no, reference, ref, ugs, code article, code produit, Artikelnummer, Artikelnr,
    Art Nr, Bestellnummer, Bestellnr, order code, Produktnummer, referencia, código, código producto, código produto, cod, codice, codice articolo, артикул,
    код, kod, varenummer, 商品コード, 品番, 商品番号, 货号, 商品编号, mpn`,
  barcode: `barcode, variant barcode, bar code, gtin, ean, ean 13, ean code, upc, upc code, upc ean, ean upc, isbn, isbn 13,
    code barre, code barres, Strichcode, código barras, codice a barre, штрихкод, JANコード, 条码`,
  title: `product name, product title, item name, item title, title, name, listing title, style name, display name, post title,
    nom produit, nom article, nom, titre, désignation, libellé, Produktname, Artikelname, Artikelbezeichnung,
    Produktbezeichnung, Bezeichnung, Titel, nombre producto, nombre artículo, nombre, título, nome produto,
    nome prodotto, nome, titolo, productnaam, artikelnaam, naam, produktnamn, namn, produktnavn, navn, nazwa produktu,
    nazwa, název, наименование товара, наименование, название товара, название, назва, ürün adı, nama produk,
    nama barang, tên sản phẩm, 商品名, 品名, 商品名称, 产品名称, 名称, 상품명, اسم المنتج, product, products, item, items,
    article, produit, Produkt, Artikel, producto, artículo, produto, prodotto, articolo, товар, ürün`,
  description: `description, product description, item description, long description, full description, body,
    description key features, details, product details, features, key features, desc, post content, Beschreibung,
    Produktbeschreibung, Artikelbeschreibung, descriptif, descripción, descrição, descrizione, beschrijving,
    omschrijving, beskrivning, beskrivelse, opis, popis, описание, açıklama, deskripsi, 商品説明, 説明, 描述, 商品描述`,
  summary:
    "short description, summary, post excerpt, Kurzbeschreibung, description courte, descripción corta, descrição curta",
  price: `price, selling price, sell price, retail price, retail, price retail, web price, online price, store price,
    shop price, customer price, consumer price, public price, product price, item price, variant price, current price,
    final price, prix, prix vente, prix public, tarif, Preis, Verkaufspreis, VK, VK Preis, Einzelpreis, Stückpreis,
    Bruttopreis, Ladenpreis, Endpreis, precio, precio venta, precio público, precio al público, pvp, preço, preço venda,
    prezzo, prezzo vendita, prijs, verkoopprijs, pris, cena, cena detaliczna, цена, розничная цена, цена продажи, ціна,
    fiyat, satış fiyatı, harga, harga jual, giá, giá bán, 価格, 販売価格, 価格(円), 价格, 售价, 零售价, 가격, 판매가, السعر`,
  listPrice: `regular price, normal price, standard price, base price, list price, list, rrp, msrp, srp, mrp,
    recommended retail price, suggested retail price, uvp, Listenpreis, prix conseillé, precio normal, precio regular,
    precio lista, prezzo listino, adviesprijs, 定価`,
  salePrice: `sale price, online sale price, sales price, special price, promo price, offer price, discount price, discounted price,
    clearance price, prix promo, prix soldé, Angebotspreis, Aktionspreis, Sonderpreis, precio oferta, precio rebajado,
    preço promocional, prezzo scontato, actieprijs, cena promocyjna, цена со скидкой`,
  discount: `discount, discount percent, discount percentage, discount pct, percent off, off, remise, réduction, Rabatt,
    descuento, desconto, sconto, korting, скидка`,
  discountAmount: "discount amount, amount off, montant remise, Rabattbetrag, importe descuento",
  saleDates: "sale price effective date",
  saleStarts: `sale starts, sale start, sale start date, sale from, sale price start date, date sale price starts,
    special price from date, special from date, promo start, promo start date, offer starts, discount from`,
  saleEnds: `sale ends, sale end, sale end date, sale until, sale to, sale price end date, date sale price ends,
    special price to date, special to date, promo end, promo end date, offer ends, discount to`,
  formerPrice: "compare at price, compare price, was price, was, old price, original price, ancien prix, старая цена",
  currency: "currency, currency code, devise, Währung, moneda, moeda, valuta, waluta, валюта",
  stock: `stock, inventory, stock quantity, stock qty, stock level, current stock, current stock level, inventory quantity, quantity in stock, qty in stock,
    units in stock, quantity available, qty available, on hand, qty on hand, quantity on hand, stock on hand, quantity,
    qty, quantité, Bestand, Lagerbestand, Lager, Menge, existencias, inventario, cantidad, estoque, quantidade,
    giacenza, quantità, voorraad, ilość, остаток, количество, stok, 在庫, 在庫数, 库存, 재고`,
  availability: `availability, stock status, in stock, is in stock, available, disponibilité, disponible, Verfügbarkeit, lieferbar,
    disponibilidad, disponibilità, disponibilidade, наличие`,
  published: `published, is published, visible, is visible, active, is active, enabled, live, online, show, show on site,
    show on website, show online, for sale, listed, publié, actif, en ligne, veröffentlicht, aktiv, sichtbar, publicado,
    activo, ativo, attivo, pubblicato, actief, zichtbaar, aktywny, активен, опубликован, 公開`,
  hidden: "hidden, is hidden, hide, draft, is draft, archived, discontinued, inactive, disabled, private, deleted",
  status: "status, product status, listing status, item status, visibility, statut, estado, stato, situação, статус",
  brand: "brand, brand name, manufacturer, make, marque, Marke, Hersteller, marca, merk, märke, бренд, ブランド, 品牌",
  category: `category, product category, categories, category name, reporting category, product type, collection, department, type,
    catégorie, famille, Kategorie, Warengruppe, categoría, categorie, kategori, kategoria, категория, カテゴリ, 分类,
    google product category`,
  tags: "tags, keywords, mots clés, Schlagwörter, etiquetas",
  url: "url, link, product url, product link, product page, permalink, page url, lien, enlace, ссылка",
  image: `image link, image url, image, main image, image 1, image url 1, images, image urls, image src, photo, photo url,
    picture, picture url, thumbnail, img, Bild, Bild URL, imagen, imagem, immagine, foto, afbeelding, изображение, фото`,
  color: "color, colour, colors, colours, couleur, Farbe, cor, colore, kleur, färg, kolor, цвет, 色, カラー, 颜色",
  size: "size, sizes, taille, Größe, Grösse, Groesse, talla, tamaño, tamanho, taglia, maat, storlek, rozmiar, размер, サイズ",
  option: "variant, variant name, variation name, variant title, variation, option, variante, flavor, flavour, scent",
  minimum: `minimum quantity, minimum order quantity, minimum order, min quantity, min qty, min order, min order qty,
    minimum qty, minimum, moq, from qty, Mindestmenge, Mindestbestellmenge, quantité minimum, cantidad mínima`,
  setup: "setup charge, setup fee, setup, set up charge, Einrichtungskosten",
  leadTime:
    "lead time, lead time days, lead time weeks, production time, production time days, turnaround, turnaround time, délai, Lieferzeit, plazo entrega",
  // Not read. A sheet that has it is about people.
  customer: "email, e-mail address, customer email, customer, customer name, buyer, client, Kunde, cliente",
};
export type Field = keyof typeof COLUMNS;

/** Facts that a product's page would show. Each becomes a line of the description, under its own header. */
const DETAIL = new Set(
  `material materials fabric composition ingredients allergens dimensions width height depth length diameter weight
  capacity volume warranty origin care imprint decoration finish pattern fit gender author format power voltage matiere
  poids contenance gewicht breite hohe tiefe lange inhalt peso medidas materiale материал вес`.split(/\s+/),
);
const DETAIL_QUALIFIER = new Set("product item net country of instructions area method methods size".split(" "));
const UNIT = /^(?:[cm]?m|in|inch|inches|ft|k?g|lbs?|oz|m?l|s|w|v)$/;

export function findProductRoles(header: string[], at: Positions<Field>): (string | undefined)[] {
  const breaks = findBreakRoles(header, at.price !== undefined || at.listPrice !== undefined);
  return header.map((cell, position) => breaks[position] ?? findVisibilityRole(cell) ?? findRole(splitIntoWords(cell)));
}

function findRole(words: string[]): string | undefined {
  const numbered = words.join(" ").replace(/\d+/, "").replace(/ +/g, " ").trim();
  if (/^(?:option|variation) name$/.test(numbered)) return "optionName";
  if (/^(?:option|variation) values?$/.test(numbered)) return "optionValue";
  return isDetail(words) ? "detail" : undefined;
}

export function isDetail(words: string[]): boolean {
  const significant = words.filter((word) => !DETAIL_QUALIFIER.has(word) && !UNIT.test(word));
  return significant.length === 1 && DETAIL.has(significant[0] ?? "");
}
