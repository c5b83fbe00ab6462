import { describe, expect, test } from "vitest";
import { readPage } from "../../server/sources/formats/pages/read.ts";
import { feed } from "../support/fixtures.ts";
import { emptyStore, imported, pricesOf } from "../support/imports.ts";
import { openShop, partOf, tempFolder } from "../support/shop.ts";
import { crawlingInto, page, RETURNS, servePlainStore } from "../support/storefronts.ts";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const table = (rows) => `<table>${rows.map((row) => `<tr><td>${row.join("</td><td>")}</td></tr>`).join("")}</table>`;
const PROSE = `<p>${"We pack each parcel by hand and send it within two working days. ".repeat(5)}</p>`;
const ORDERS = table([
  ["Order No", "E-mail", "Status"],
  ...times(8, (index) => [700 + index, `buyer${index}@example.org`, "Shipped"]),
]);
const PRICES = table([
  ["Product", "Price", "Our cost"],
  ["Slate Tray", "18.00", "4.37"],
]);

describe("an HTML table", () => {
  test.each([
    ["report.xls", `<html><body>${ORDERS}</body></html>`],
    ["report.xls", ORDERS],
    ["report.csv", `<meta charset="utf-8">${ORDERS}`],
    ["report.txt", `<!doctype html>${ORDERS}`],
    ["report.html", page("Shipping report", PROSE + ORDERS)],
    ["report.htm", `<table><tr><td>${ORDERS}</td></tr></table>`],
  ])("of orders in %s is read as orders, and none of it is quoted", async (name, html) => {
    const shop = await openShop({ files: { [name]: html } });

    const order = await shop.ask({ order: { number: "703", email: "buyer3@example.org" } });

    expect(partOf(order, "order").order.status).toBe("shipped");
    expect(shop.store.all("SELECT record FROM passages")).toEqual([]);
  });

  test.each([PRICES, page("Delivery", PROSE + PRICES)])("of products is read without its costs", async (html) => {
    const { kind, products } = await imported("list.htm", html);

    expect([kind, pricesOf(products)]).toEqual(["catalog", { "slate-tray": [18] }]);
    expect(JSON.stringify(products)).not.toMatch(/4\.?37/);
  });

  test("leaves out a hidden row, and says so", async () => {
    const html = PRICES.replace("</table>", '<tr style="display:none"><td>Next Tray</td><td>9</td><td>2</td></table>');

    const { products, warnings } = await imported("list.xls", html);

    expect(products.map(({ title }) => title)).toEqual(["Slate Tray"]);
    expect(warnings).toEqual([expect.stringContaining("1 hidden row left out (3)")]);
  });

  test("that a spreadsheet saved, and that is no export, is refused", async () => {
    const wages = table([
      ["Shift", "Wage"],
      ["Early", "14"],
    ]);
    const saved = `<html xmlns:x="urn:schemas-microsoft-com:office:excel">${wages}`;

    await expect(imported("wages.xls", wages)).rejects.toThrow("its columns are Shift, Wage");
    await expect(imported("wages.htm", saved)).rejects.toThrow("its columns are Shift, Wage");
  });

  test.each([page("Shipping rates", "TABLE"), page("Extras", `${PROSE}TABLE`)])(
    "of fees stays a page",
    async (html) => {
      const fees = table([
        ["Name", "Price"],
        ["Express", "9.00"],
      ]);

      expect(await imported("a.html", html.replace("TABLE", fees))).toMatchObject({ kind: "policy", products: [] });
    },
  );
});

const EMAILS = times(7, (index) => `Customer ${index} wrote from c${index}@example.org about a late parcel.`);

describe("text that is private", () => {
  test.each([
    ["7 email addresses", "notes.txt", EMAILS.map((line) => `${line}\nWe replied.\nClosed.`).join("\n\n")],
    ["7 email addresses", "notes.md", `# Returns\n\n- ${EMAILS.join("\n- ")}`],
    ["7 email addresses", "notes.html", page("Returns", `<h3>${EMAILS.join("</h3><p>Done.</p><h3>")}</h3>`)],
    ["3 email addresses", "vip.md", "# VIP\n\nAa aa@example.org\n\nBb bb@example.org\n\nCc cc@example.org"],
    ["5 email addresses", "a.md", `# Contact us\n\n${times(5, (n) => `Asked by x@mail${n}.example`).join("\n\n")}`],
    ["4 phone numbers", "a.md", times(4, (n) => `- Buyer ${n}: (202) 555-014${n}`).join("\n")],
    ["4 phone numbers", "a.md", times(4, (n) => `- Buyer ${n}: 07700 90012${n}`).join("\n")],
    ["addresses at 6 firms", "a.md", times(6, (n) => `- Trade buyer ${n}: info@firm${n}.example`).join("\n")],
    ["4 street addresses", "a.md", times(4, (n) => `- Buyer ${n}, ${n + 1} Mill Road, Leeds`).join("\n")],
    ['column "Cost price"', "a.md", "| Item | Cost price |\n|---|---|\n| Tray | 4.37 |"],
    ["invoice or packing slip", "a.md", "# Invoice 20417\n\nBill to:\n\nA buyer, buyer@example.org"],
  ])("is refused for its %s, in %s", async (reason, name, text) => {
    await expect(imported(name, text)).rejects.toThrow(reason);
  });

  test.each([
    [
      "mailboxes",
      "Help",
      ["returns", "press", "wholesale", "privacy", "jobs", "uk.support"].map((n) => `${n}@a.example`),
    ],
    ["staff", "Contact us", times(6, (n) => `Rep ${n}: rep${n}@a.example, +44 20 7946 010${n}`)],
    ["branches", "Our stores", times(25, (n) => `${n + 1} High Street, 020 7946 01${10 + n}`)],
    ["carriers", "Tracking", ["UPS 202-555-0101", "FedEx 202-555-0102", "DHL 202-555-0103", "Or 1-800-555-0104"]],
    ["postcodes and dates", "Zones", times(8, (n) => `0${n}100-0${n}999 from 0${n + 1}.02.2026 10:00`)],
  ])("does not include a store's own page of %s", (_, title, lines) => {
    const { passages } = readPage("a.md", "markdown", `# ${title}\n\n- ${lines.join("\n- ")}`, "a");

    expect(passages[0].blocks[0].items).toEqual(lines);
  });

  test("is named and left out of a folder or a feed", async () => {
    const pages = [{ title: "Notes", format: "text", body: EMAILS.join("\n") }];
    const folder = tempFolder({ "a.md": RETURNS, "b.md": EMAILS.join("\n\n") });
    const files = { "feed.json": feed({ pages: [...pages, { title: "Returns", format: "text", body: RETURNS }] }) };

    for (const [summary] of [await emptyStore().importPaths([folder]), await emptyStore().importFiles(files)]) {
      expect(summary).toMatchObject({ passages: 1, warnings: [expect.stringContaining("lists 7 email addresses")] });
    }
  });

  test("is left out of a crawl, and takes that page's earlier passages with it", async () => {
    const [site, crawl] = [await servePlainStore(), crawlingInto()];
    await crawl(site.url);
    site.routes["/delivery"] = page("Delivery", `<p>${EMAILS.join("</p><p>")}</p>`);

    const { pages, warnings } = await crawl(site.url);

    expect(pages).toEqual(["/returns"]);
    expect(warnings).toContain("/delivery was not read: it lists 7 email addresses");
  });
});

describe("a note that says it is private", () => {
  test.each([
    "# Returns (internal)\n\nAllow 90 days.",
    "CONFIDENTIAL\n\n# Returns\n\nAllow 90 days.",
    "# Returns\n\nWithin 30 days.\n\n**Staff only:** allow 90.",
    "# Returns\n\nWithin 30 days.\n\n## Internal notes\n\nAllow 90.",
    "---\ndraft: true\n---\n# Returns\n\nAllow 90 days.",
  ])("is refused: %j", (text) => {
    expect(() => readPage("a.md", "markdown", text, "a")).toThrow(/is not read as a policy page: .*mark/);
  });

  test("is not a page that merely uses such words", () => {
    const text = "# Terms\n\n## Confidential information\n\nWe keep it confidential.\n\n## Internal\n\nDraft: 4 cm.";

    expect(readPage("a.md", "markdown", text, "a").passages).toHaveLength(2);
  });
});
