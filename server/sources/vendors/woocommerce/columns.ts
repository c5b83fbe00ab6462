// The columns of WooCommerce's product CSV, which it translates into the admin's language. Its values it does not.

import type { Candidate, Positions } from "../../formats/table/format.ts";

export const COLUMNS = {
  id: "ID, Identyfikator, Kimlik",
  type: "Type, Typ, Tipo, Тип, Rodzaj, Tür, タイプ, 类型",
  sku: "SKU, UGS, Artikelnummer, Artikelnr, REF, COD, Артикул, Stok kodu (SKU)",
  // Its header, "GTIN, UPC, EAN, or ISBN", keeps its first word in every language, and is found by that.
  barcode: "",
  title: "Name, Nom, Nombre, Nome, Naam, Namn, Nazwa, Имя, Название, İsim, 名前, 名称",
  published: `Published, Publié, Veröffentlicht, Publicado, Pubblicato, Gepubliceerd, Publicerad, Opublikowano,
    Opublikowany, Опубликован, Yayımlanmış, 公開済み, 已发布`,
  visibility: `Visibility in catalog, Visibility in catalogue, Visibilité dans le catalogue, Sichtbarkeit im Katalog,
    Visibilidad en el catálogo, Visibilidade no catálogo, Visibilità nel catalogo, Zichtbaarheid in catalogus,
    Synlighet i katalog, Widoczność w katalogu, Видимость в каталоге`,
  summary: `Short description, Description courte, Kurzbeschreibung, Descripción corta, Descrição curta, Descrição breve,
    Breve descrizione, Korte beschrijving, Korte omschrijving, Kort beskrivning, Krótki opis, Краткое описание,
    Короткое описание`,
  description: `Description, Beschreibung, Descripción, Descrição, Descrizione, Beschrijving, Omschrijving, Beskrivning,
    Opis, Описание`,
  saleStarts: `Date sale price starts, Date de début de promo, Datum an dem Angebotspreis beginnt,
    Día en que empieza el precio rebajado, Data de preço promocional começa em, Data de início do preço promocional,
    Дата начала действия скидки`,
  saleEnds: `Date sale price ends, Date de fin de promo, Datum an dem Angebotspreis endet,
    Día en que termina el precio rebajado, Data de preço promocional termina em, Data de término do preço promocional,
    Дата окончания действия скидки`,
  inStock: `In stock?, En stock ?, Vorrätig?, Auf Lager?, ¿En inventario?, ¿Existencias?, Em estoque?, Em stock?,
    In magazzino?, Op voorraad?, I lager?, W magazynie?, В наличии?, Наличие`,
  stock: "Stock, Bestand, Lager, Inventario, Estoque, Magazzino, Voorraad, Stan magazynowy, Запасы",
  salePrice: `Sale price, Tarif promo, Angebotspreis, Precio rebajado, Precio de oferta, Preço promocional,
    Prezzo in offerta, Prezzo scontato, Actieprijs, Reapris, Cena promocyjna, Акционная цена, Цена распродажи`,
  price: `Regular price, Tarif régulier, Prix de base, Regulärer Preis, Normaler Preis, Precio normal, Precio regular,
    Preço normal, Preço, Prezzo di listino, Reguliere prijs, Normale prijs, Ordinarie pris, Cena, Базовая цена, Price`,
  category: "Categories, Kategorien, Categorías, Categorie, Categorieën, Kategorier, Kategorie, Категории",
  tags: "Tags, Étiquettes, Schlagwörter, Etiquetas, Tag, Etiketter, Taggar, Tagi, Метки",
  image: "Images, Bilder, Imágenes, Imagens, Immagini, Afbeeldingen, Obrazki, Изображения",
  parent: `Parent, Übergeordnetes Produkt, Superior, Padre, Ascendente, Pai, Genitore, Hoofd, Överordnad, Nadrzędny,
    Родительский`,
  brand: "Brands, Brand, Marques, Marken, Marcas, Marchi, Merken, Varumärken, Marki, Бренды",
};
export type Field = keyof typeof COLUMNS;

export const PRODUCT_TYPE = /^(?:simple|variable|variation|grouped|external)\s*(?:,|$)/i;

/** Where a full export has each field, counted from its Name column and from its Weight column. */
const FROM_NAME = {
  published: 1,
  visibility: 3,
  summary: 4,
  description: 5,
  saleStarts: 6,
  saleEnds: 7,
  inStock: 10,
  stock: 11,
};
const FROM_WEIGHT = { salePrice: 6, price: 7, category: 8, tags: 9, image: 11, parent: 14 };
/** With and without "Low stock amount", which later versions added. */
const NAME_TO_WEIGHT = [15, 14];

export function locateColumns(candidate: Candidate<Field>): Positions<Field> {
  const barcode = candidate.header.findIndex((cell) => /^\s*GTIN/i.test(cell));
  return { ...(byPlace(candidate.header) ?? byValues(candidate)), barcode: barcode < 0 ? undefined : barcode };
}

/** In any language, a full export's four measurements stand together, each with its unit, at a fixed place. */
function byPlace(header: string[]): Positions<Field> | undefined {
  const hasUnit = (position: number): boolean => /[(（].{1,8}[)）]\s*$/.test(header[position] ?? "");
  const weight = header.findIndex((_, position) => [0, 1, 2, 3].every((step) => hasUnit(position + step)));
  const title = header[3]?.includes("GTIN") ? 4 : 3;
  if (!NAME_TO_WEIGHT.includes(weight - title)) return undefined;
  const shifted = (offsets: Positions<Field>, start: number): Positions<Field> =>
    Object.fromEntries(Object.entries(offsets).map(([field, offset]) => [field, start + offset]));
  return { id: 0, type: 1, sku: 2, title, ...shifted(FROM_NAME, title), ...shifted(FROM_WEIGHT, weight) };
}

/** Where the merchant left columns out, their values still tell the ones that hide a product. */
function byValues({ header, below, at }: Candidate<Field>): Positions<Field> {
  const cellsAt = (position: number): string[] => below.map((row) => row[position]?.trim() ?? "").filter(Boolean);
  const holds = (position: number, pattern: RegExp): boolean =>
    cellsAt(position).length > 0 && cellsAt(position).every((cell) => pattern.test(cell));
  const holding = (pattern: RegExp): number | undefined =>
    [...header.keys()].find((position) => holds(position, pattern));
  const type = at.type ?? holding(PRODUCT_TYPE);
  if (type === undefined || !cellsAt(type).some((cell) => PRODUCT_TYPE.test(cell))) return {};
  // "Is featured?" follows Name when Published was left out, and is mostly 0.
  const next = (at.title ?? -2) + 1;
  const isPublished =
    holds(next, /^'?(?:-1|0|1)$/) && cellsAt(next).filter((cell) => cell === "0").length < below.length / 2;
  return {
    type,
    id: type === 1 && holds(0, /^\d+$/) ? 0 : undefined,
    visibility: holding(/^(?:visible|hidden|catalog|search)$/),
    published: isPublished ? next : undefined,
  };
}

const ATTRIBUTE =
  /at+ribu|atrybut|eigenscha|атрибут|nitelik|öznitelik|属性|屬性|vlastnost|ominaisuu|egenskab|egenskap/i;
const ROLES = ["attributeName", "attributeValues", "attributeVisible"];

/** Each numbered attribute has its name, its values and whether the page shows it, in that order. */
export function attributeRoles(header: string[]): (string | undefined)[] {
  const seen = new Map<string, number>();
  return header.map((written) => {
    const cell = written.normalize("NFKC");
    const number = ATTRIBUTE.test(cell) && !/^meta/i.test(cell) ? /\d+/.exec(cell)?.[0] : undefined;
    if (!number) return undefined;
    const place = seen.get(number) ?? 0;
    seen.set(number, place + 1);
    const english = [/name$/i, /value(?:s|\(s\))?$/i, /visible$/i].findIndex((pattern) => pattern.test(cell.trim()));
    return ROLES[/^attribute\b/i.test(cell.trim()) ? english : place];
  });
}
