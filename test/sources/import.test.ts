import { rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { feed } from "../support/fixtures.ts";
import { serveOnLoopback } from "../support/ports.ts";
import { kindsOf, openShop, partOf, tempFolder } from "../support/shop.ts";

const catalog = (...ids) => feed({ products: ids.map((id) => ({ id, title: id })) });
const productsOf = (shop) => shop.store.all("SELECT id FROM products ORDER BY id").map(({ id }) => id);

test("importing a source again drops what it no longer lists, and --replace drops every other source", async () => {
  const shop = await openShop({
    files: { "a.json": catalog("mug", "pen"), "b.json": catalog("cap"), "p.md": "Returns take 30 days." },
  });

  await shop.importFiles({ "a.json": catalog("mug") });
  expect(productsOf(shop)).toEqual(["cap", "mug"]);
  expect(await shop.search("pen")).toEqual([]);

  await shop.importFiles({ "c.json": catalog("hat") }, { replace: true });
  expect(productsOf(shop)).toEqual(["hat"]);
  expect(kindsOf(await shop.ask("returns?"))).toContain("not_covered");
});

test.each([[[]], [[{ number: "1" }]]])(
  "a feed's products are brought up to date when its orders are %j",
  async (orders) => {
    const shop = await openShop({ files: { "a.json": catalog("mug", "pen") } });
    await shop.importFiles({ "a.json": feed({ products: [{ id: "mug", title: "Mug" }], orders }) });
    expect(productsOf(shop)).toEqual(["mug"]);
  },
);

test("a product that a newer file unpublishes goes, whichever file brought it", async () => {
  const shop = await openShop({ files: { "a.json": catalog("mug", "pen") } });
  await shop.importFiles({ "b.json": feed({ products: [{ id: "mug", title: "Mug", published: false }] }) });
  expect(productsOf(shop)).toEqual(["pen"]);
});

test("a changed page is quoted anew at once, even from a file of another name", async () => {
  const page = (days) => `---\nurl: /returns\n---\n# Returns\n\nWithin ${days} days.`;
  const shop = await openShop({ files: { "returns.md": page(30) } });

  await shop.importFiles({ "returns (1).md": page(14) });

  expect(partOf(await shop.ask("returns?"), "quote").text).toBe("Within 14 days.");
  expect(shop.store.all("SELECT id FROM passages")).toHaveLength(1);
});

test("a folder is read at any depth, and a file that has left it is dropped", async () => {
  const shop = await openShop({ files: {} });
  const folder = tempFolder({
    "a.json": catalog("mug"),
    "old/b.json": catalog("pen"),
    "logo.png": "\0",
    ".DS_Store": "\0",
  });
  await shop.importPaths([folder]);
  expect(productsOf(shop)).toEqual(["mug", "pen"]);

  rmSync(join(folder, "old"), { recursive: true });
  await shop.importPaths([folder]);

  expect(productsOf(shop)).toEqual(["mug"]);
});

test.each(
  [
    ["a.json", "", /a\.json is empty/],
    ["a.json", '{\n"floorwalker": 1,\n"products": [1 2]}', /a\.json, line 3, is not valid JSON/],
    ["a.json", '[\n{"price": NaN}]', /a\.json, line 2, is not valid JSON/],
    ["a.json", '{"name": "app"}', /is JSON, but not a feed/],
    ["a.json", '{"floorwalker": 2, "products": []}', /reads feed version 1/],
    ["a.json", feed({ products: [] }), /lists no products, orders or pages/],
    ["a.json", feed({ products: [{ id: "mug" }] }), /No row of .* could be read.*title/],
    ["b.csv", "Handle,Title,Variant Price\n", /has a header and no rows/],
    ["b.csv", 'Handle,Title,Variant Price\nmug,Mug,1\npen,"Pen,2\n', /b\.csv, row 3: a quotation mark is never closed/],
    ["b.csv", "Handle,Title,SKU,Available\nmug,Mug,1,4", /its columns are Handle, Title, SKU, Available\./],
    ["customers.txt", "Name\tEmail\nCustomer One\ta@example.com\n", /its columns are Name, Email/],
    ["people.txt", "Customer One, a@example.com\nCustomer Two, b@example.com", /has no column that is known/],
    ["b.xlsx", "PK\u0003\u0004\0\0", /b\.xlsx cannot be unpacked/],
    ["b.rtf", "{\\rtf1 Returns}", /not a kind of file that can be imported/],
    ["b.html", "<nav>Home</nav><script>app()</script>", /has no text that a visitor would see/],
    ["b.html", `${"<div>".repeat(100_000)}Returns`, /nests more than 400 elements/],
    ["b.md", `${"> ".repeat(20_000)}Returns`, /b\.md nests/],
    ["b.md", "x".repeat(5 * 1024 * 1024 + 1), /over the limit of 5 MB/],
  ].map(([name, content, cause]) => ({ name, content, cause })),
)("a file that cannot be read says why and changes nothing: $cause", async ({ name, content, cause }) => {
  const shop = await openShop({ files: { "a.json": catalog("mug") } });

  const importing = shop.importFiles({ "good.json": catalog("pen"), [name]: content }, { replace: true });

  await expect(importing).rejects.toThrow(cause);
  await expect(importing).rejects.toThrow(/Nothing was imported\.$/);
  expect(productsOf(shop)).toEqual(["mug"]);
});

test("a text page with a comma on every line is not taken for a table", async () => {
  const shop = await openShop({
    files: { "returns.txt": "Updated April 16, 2026\n\nIf unused, return it.\n\nIf used, keep it." },
  });
  expect(kindsOf(await shop.ask("returns?"))).toContain("quote");
});

test("a file over the size limit is refused without being read", async () => {
  const path = join(tempFolder({ "huge.csv": "" }), "huge.csv");
  truncateSync(path, 1024 * 1024 * 1024 + 1);
  await expect((await openShop({ files: {} })).importPaths([path])).rejects.toThrow(/over the limit of 1024 MB/);
});

test("a page imported by its address is quoted with that link, and a redirect off the site is not followed", async () => {
  let strayRequests = 0;
  const elsewhere = await serveOnLoopback((_, response) => response.end(String(++strayRequests)));
  const site = await serveOnLoopback(({ url }, response) => {
    const location = { "/old": "/returns", "/away": elsewhere.url }[url];
    if (location) return response.writeHead(302, { location }).end();
    response.writeHead(url === "/returns" ? 200 : 404, { "content-type": "text/html; charset=iso-8859-1" });
    response.end(Buffer.from("<h1>Returns</h1><p>Within 30 days, for £2.</p>", "latin1"));
  });
  onTestFinished(() => Promise.all([site.close(), elsewhere.close()]));
  const shop = await openShop({ files: {} });

  await shop.importPaths([`${site.url}/old`]);

  expect(partOf(await shop.ask("returns?"), "quote")).toMatchObject({
    text: "Within 30 days, for £2.",
    url: expect.stringContaining(`${site.url}/returns#`),
  });
  await expect(shop.importPaths([`${site.url}/gone`])).rejects.toThrow(/the server answered 404/);
  await expect(shop.importPaths([`${site.url}/away`])).rejects.toThrow(/leads to another site/);
  expect(strayRequests).toBe(0);
});
