import { describe, expect, test, vi } from "vitest";
import { createSignInLink, prepareConsole } from "../../server/console/auth/sessions.ts";
import { runJobs } from "../../server/worker/jobs.ts";
import { onEachDatabase } from "../support/databases.ts";
import { FOUNDER, openDeskShop } from "../support/desk.ts";
import { openShop } from "../support/shop.ts";
import { changesIn, founderAt, linkFor, PASSWORD, pageOf, postForm, redeem, signIn } from "./founder.ts";

const NEW_PASSWORD = "a lantern by the door";
const cookieOf = (response, name) =>
  response.headers
    .getSetCookie()
    .find((cookie) => cookie.startsWith(`floorwalker_${name}=`))
    .split(";")[0];

function guess(shop, password, { from = "192.0.2.1", cookie = "", next = "" } = {}) {
  return postForm(`${shop.url}/console/sign-in/password`, { password, next }, { "x-forwarded-for": from, cookie });
}

function redeemWith(shop, link, fields) {
  return postForm(`${shop.url}/console/sign-in`, { ...Object.fromEntries(new URL(link).searchParams), ...fields });
}

onEachDatabase((database) => {
  test("the password chosen at the first sign-in is the way back, and the first sign-in never reopens", async () => {
    const shop = await openShop({ files: {}, database });
    const link = await prepareConsole(shop, shop.url);
    expect((await guess(shop, "")).status, "before there is one").toBe(401);
    const pasted = await fetch(`${shop.url}/console/sign-in?${new URLSearchParams({ token: link })}`);
    expect((await pageOf(pasted)).text).toContain("Choose a password now");

    for (const [password, repeated, problem] of [
      ["too short", "too short", "10 to 200 characters"],
      ["password123", "password123", "too easy to guess"],
      [PASSWORD, PASSWORD.trim(), "not the same"],
    ]) {
      expect((await pageOf(await redeemWith(shop, link, { password, repeated }))).text).toContain(problem);
    }
    const first = await redeemWith(shop, link, { password: PASSWORD, repeated: PASSWORD });
    const founder = await founderAt(shop.url, cookieOf(first, "session"));
    await founder.post("/sign-out", { everywhere: "yes", careful: "yes" });
    shop.passMinutes(400 * 24 * 60);
    await runJobs(shop);

    expect([(await founder.get("")).status, await prepareConsole(shop, shop.url)]).toEqual([401, undefined]);
    expect((await redeemWith(shop, link, { password: NEW_PASSWORD })).status).toBe(401);
    expect((await guess(shop, PASSWORD.trim())).status).toBe(401);
    const again = await founderAt(shop.url, cookieOf(await guess(shop, PASSWORD), "session"));
    expect((await again.page("/log")).text).toContain("Signed in with the password.");
    expect(JSON.stringify([await shop.rows("passwords"), await shop.rows("audit")])).not.toContain("wick");
  });
});

test("a founder who has no password is asked for one, on every page and before signing out", async () => {
  const shop = await openShop({ files: {} });
  const signedIn = await redeem(shop.url, await createSignInLink(shop, shop.url));
  const founder = await founderAt(shop.url, cookieOf(signedIn, "session"));
  const { links, fields } = await founder.page("/cases");

  expect(links["Choose one"]).toBe("/console/password");
  expect((await founder.submit("/sign-out", fields)).text).toContain("You are still signed in");
  await founder.submit("/password", { password: PASSWORD });
  expect((await founder.page("/cases")).links["Choose one"]).toBeUndefined();
  expect((await founder.submit("/sign-out", fields)).location).toBe("/console/sign-in");
});

test("a change takes the current password or a link, and ends the other sessions", async () => {
  const shop = await openShop({ files: {} });
  const [founder, lostPhone] = [await signIn(shop), await signIn(shop)];

  expect((await lostPhone.submit("/password", { password: NEW_PASSWORD })).text).toContain("not the current password");
  await founder.submit("/password", { current: PASSWORD, password: NEW_PASSWORD });

  expect([(await founder.get("")).status, (await lostPhone.get("")).status]).toEqual([200, 401]);
  expect([(await guess(shop, PASSWORD)).status, (await guess(shop, NEW_PASSWORD)).status]).toEqual([401, 303]);
  await redeemWith(shop, await linkFor(shop), { password: PASSWORD });
  expect([(await founder.get("")).status, (await guess(shop, PASSWORD)).status]).toEqual([401, 303]);
  expect(await changesIn(shop)).toEqual(Array(2).fill("Changed the password, and signed out every other browser."));
});

test("guesses are limited for each visitor and over all, and strangers cannot lock the founder out", async () => {
  const shop = await openShop({ files: {} });
  const signedIn = await redeem(shop.url, await linkFor(shop));
  const founder = await founderAt(shop.url, cookieOf(signedIn, "session"));
  const countTried = async (addresses) =>
    (await Promise.all(addresses.map((from) => guess(shop, "wrong", { from })))).filter(({ status }) => status === 401)
      .length;

  expect(await countTried(Array(8).fill("192.0.2.1"))).toBe(5);
  expect((await guess(shop, PASSWORD)).status).toBe(429);
  expect(await countTried(Array.from({ length: 18 }, (_, index) => `198.51.100.${index}`))).toBe(15);
  expect((await guess(shop, PASSWORD, { from: "203.0.113.1", cookie: "floorwalker_known=x" })).status).toBe(429);

  expect((await founder.get("")).status).toBe(200);
  expect((await redeem(shop.url, await linkFor(shop))).status).toBe(303);
  expect((await guess(shop, PASSWORD, { cookie: cookieOf(signedIn, "known") })).status).toBe(303);
  shop.passMinutes(15);
  expect((await guess(shop, PASSWORD)).status).toBe(303);
});

describe("signing in lands on the page that was asked for", () => {
  const ASKED = "/console/conversations?q=blue+mug&page=2";
  const landing = (response) => response.headers.get("location");

  test("by password, by a mailed link and by a printed link", async () => {
    const shop = await openDeskShop();
    const printed = await linkFor(shop);
    const refused = await fetch(shop.url + ASKED);
    const cookie = cookieOf(refused, "next");
    const { next } = (await pageOf(refused)).fields;

    const afterTypo = (await pageOf(await guess(shop, "typo", { next }))).fields;
    expect(landing(await guess(shop, PASSWORD, afterTypo))).toBe(ASKED);
    await postForm(`${shop.url}/console/sign-in/mail`, { email: FOUNDER, next });
    const { text } = await vi.waitUntil(() => shop.mail.messages[0], 10_000);
    const { fields } = await pageOf(await fetch(shop.url + /\/console\/sign-in\S+/.exec(text)[0]));
    expect(landing(await postForm(`${shop.url}/console/sign-in`, fields))).toBe(ASKED);
    expect(landing(await redeem(shop.url, printed, { cookie }))).toBe(ASKED);
    const lateForm = await postForm(`${shop.url}/console/pause`, {}, { referer: shop.url + ASKED });
    expect((await pageOf(lateForm)).fields.next).toBe(ASKED);
  });

  test("and never outside the console", async () => {
    const shop = await openShop({ files: {} });
    const landings = [];
    for (const next of [
      "//other.example",
      "/\\other.example",
      "https://other.example/console/setup",
      "/console/../..//other.example",
      "/console.other.example",
      "javascript:/console/",
      "/console/sign-out",
    ]) {
      landings.push(landing(await redeemWith(shop, await linkFor(shop), { next })));
    }

    expect(new Set(landings)).toEqual(new Set(["/console/setup"]));
  });
});
