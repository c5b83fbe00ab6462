import { describe, expect, test } from "vitest";
import { hasChromium, useStorefronts } from "../../support/browser.ts";
import { helpfulModel, point } from "../../support/models.ts";
import { startProxy } from "../../support/proxy.ts";
import { heldBack } from "../../support/stand-in.ts";

/** The model calls a tool at once, and takes its next step only when it is let go. */
function slowModel() {
  const { until, release } = heldBack();
  return {
    claude: [{ answer: { lead: "found", products: [point("trail-bottle")] }, until }],
    release,
  };
}

describe.skipIf(!hasChromium)("between the panel and the server", () => {
  const visit = useStorefronts();

  test("behind nginx the status comes before the turn ends, and hiding the tab neither cancels nor repeats it", async (context) => {
    const { claude, release } = slowModel();
    const { site, shop, page, panel, seen, open, send } = await visit({ claude });
    site.widgetAt = await startProxy(shop.url, context);
    await page.reload();
    await open();

    const [response] = await Promise.all([page.waitForResponse("**/v1/ask"), send("¿tienen una bottle?")]);
    await panel.getByText("Buscando").waitFor();
    for (const value of [true, false]) {
      await page.evaluate((hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, value);
    }
    expect(await panel.locator(".verdict").count()).toBe(0);
    await Promise.all([page.waitForResponse("**/v1/conversation"), release()]);

    await panel.getByText("Trail Bottle").waitFor();
    expect(response.headers()).toMatchObject({ server: expect.stringContaining("nginx"), "cache-control": "no-cache" });
    expect([seen.asks.length, await panel.locator(".turn").count()]).toEqual([1, 1]);
  });

  test("a lost answer, a cut stream and a 500 each offer a retry, and the question is charged once", async () => {
    const { shop, page, panel, turns, seen, open, say } = await visit({ claude: helpfulModel });
    const faults = [
      (route) => route.abort(),
      (route, response, body) => route.fulfill({ response, body: body.slice(0, body.lastIndexOf("data:")) }),
      (route, response) => route.fulfill({ response, status: 500, body: "<h1>Error</h1>" }),
    ];
    await page.route("**/v1/ask", async (route) => {
      const response = await route.fetch();
      const fault = faults.shift() ?? (() => route.fulfill({ response }));
      await fault(route, response, await response.text());
    });
    await open();
    await say("bottles");

    for (const attempts of [1, 2, 3]) {
      await panel.getByText("can’t be reached right now").waitFor();
      expect(seen.asks).toHaveLength(attempts);
      await Promise.all([page.waitForResponse("**/v1/ask"), panel.getByRole("button", { name: "Try again" }).click()]);
    }

    await panel.locator(".verdict").waitFor();
    expect([await turns.count(), await panel.getByText("Trail Bottle").count()]).toEqual([1, 1]);
    expect([shop.standIn.requests.length, (await shop.rows("turns")).length]).toEqual([1, 1]);
  });

  test("a page load in the middle of an answer gets that answer, with no second charge", async () => {
    const { claude, release } = slowModel();
    const { shop, page, panel, turns, open, send } = await visit({ claude });
    await open();
    await send("¿tienen una bottle?");
    await panel.getByText("Buscando").waitFor();

    await Promise.all([page.waitForRequest("**/v1/ask"), page.reload()]);
    release();

    await panel.getByText("Trail Bottle").waitFor();
    expect([await turns.count(), shop.standIn.requests.length]).toEqual([1, 1]);
  });

  test("on a site that is not listed, the panel says so calmly and the console says why in one line", async () => {
    const config = { origins: [], store: { contact: { email: "help@example.com" } } };
    const { site, panel, seen, open, press } = await visit({ config });
    await open();
    await panel.getByText("can’t be reached right now").waitFor();

    await (await press("Talk to a person")).getByRole("link", { name: "help@example.com" }).waitFor();

    await expect.poll(() => seen.warnings).toEqual([expect.stringContaining(`${site.url} is not among its origins`)]);
  });

  test("once an answer has come, a new conversation no longer says that the server cannot be reached", async () => {
    const { page, panel, open, say } = await visit();
    await page.route("**/v1/page*", (route) => route.abort(), { times: 1 });
    await open();
    await panel.getByText("can’t be reached right now").waitFor();

    await say("mugs");
    await panel.getByRole("button", { name: "Start over" }).click();

    await panel.getByRole("button", { name: "What do you sell?" }).waitFor();
    expect(await panel.textContent()).not.toContain("can’t be reached");
  });

  test("when the panel cannot be fetched the launcher says so, and works once the server is back", async () => {
    const { shop, page, panel, launcher, seen, say } = await visit();
    await page.route(`${shop.url}/**`, (route) => route.abort());

    await launcher.click();
    const offline = page.getByRole("button", { name: "Chat is offline" });
    await offline.waitFor();
    await page.unrouteAll();
    await offline.click();
    await panel.waitFor();
    expect(seen.warnings).toEqual([`Floorwalker: could not load the panel from ${shop.url}/`]);

    await page.route(`${shop.url}/**`, (route) => route.abort());
    expect(await (await say("mugs")).textContent()).toContain("can’t be reached right now");
    await expect.poll(() => seen.warnings.slice(1)).toEqual([expect.stringContaining(`${shop.url}/ did not answer`)]);
  });
});
