// The founder's browser, as plain requests.

import { parse } from "parse5";
import { expect, vi } from "vitest";
import { hashPassword } from "../../server/console/auth/password.ts";
import { createSignInLink } from "../../server/console/auth/sessions.ts";

export const HOSTILE = `<img src=x onerror="window.pwned=1"></textarea><script>window.pwned=1</script> **b** =1+1`;

export function postForm(url, fields, headers = {}) {
  const body = fields instanceof FormData ? fields : new URLSearchParams(fields);
  return fetch(url, { method: "POST", body, headers, redirect: "manual" });
}

/** `savedAt` is the files' own time, which the page's script sends beside them. */
export function uploadOf(files, savedAt) {
  const form = new FormData();
  for (const [name, content] of Object.entries(files)) form.append("files", new File([content], name));
  if (savedAt) form.set("savedAt", Array(Object.keys(files).length).fill(Date.parse(savedAt)).join());
  return form;
}

export const PASSWORD = " wax and wick, since 2019 ";
let passwordHash: Promise<string> | undefined;

/** For a store whose founder has chosen a password, as all do at the first sign-in. */
export async function linkFor(shop) {
  passwordHash ??= hashPassword(PASSWORD);
  const row = { id: "founder", hash: await passwordHash };
  await shop.state.db
    .insertInto("passwords")
    .values(row)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return createSignInLink(shop, shop.url);
}

export function redeem(url, link, headers) {
  return postForm(`${url}/console/sign-in`, { token: new URL(link).searchParams.get("token") }, headers);
}

function* nodesOf(node) {
  yield node;
  for (const child of node.childNodes ?? []) yield* nodesOf(child);
}

/** `text` is what a reader sees, `links` maps each link's words to its address, and `fields` each input's name to its value. */
export async function pageOf(response) {
  const html = await response.text();
  const nodes = [...nodesOf(parse(html))];
  const textOf = (node) => [...nodesOf(node)].map(({ value = "" }) => value).join("");
  const attributeOf = (node, name) => node.attrs.find((attribute) => attribute.name === name)?.value;
  const all = (tag) => nodes.filter(({ tagName }) => tagName === tag);
  return {
    status: response.status,
    html,
    text: textOf(all("body")[0]),
    count: (tag) => all(tag).length,
    buttons: all("button").map(textOf),
    links: Object.fromEntries(all("a").map((link) => [textOf(link), attributeOf(link, "href")])),
    fields: Object.fromEntries(
      all("input").map((input) => [attributeOf(input, "name"), attributeOf(input, "value") ?? ""]),
    ),
  };
}

export async function signIn(shop) {
  const response = await redeem(shop.url, await linkFor(shop));
  expect(response.status).toBe(303);
  return {
    ...(await founderAt(shop.url, response.headers.get("set-cookie"))),
    landing: response.headers.get("location"),
  };
}

export async function founderAt(url, setCookie) {
  const [cookie] = setCookie.split(";");
  const address = (path) => url + (path.startsWith("/console") ? path : `/console${path}`);
  const get = (path) => fetch(address(path), { headers: { cookie }, redirect: "manual" });
  const page = async (path = "") => pageOf(await get(path));
  const { csrf } = (await page("/log")).fields;
  function post(path, fields = {}, headers = {}) {
    if (fields instanceof FormData) fields.set("csrf", csrf);
    return postForm(address(path), fields instanceof FormData ? fields : { csrf, ...fields }, { cookie, ...headers });
  }
  /** Sends a form, and gives the page that the browser ends on. */
  async function submit(path, fields) {
    const response = await post(path, fields);
    const location = response.headers.get("location");
    return location ? { ...(await page(location)), location } : pageOf(response);
  }
  /** Sends a form that starts an import, and gives the page once that has ended. */
  async function outcomeOf(path, fields) {
    const { location } = await submit(path, fields);
    async function ended() {
      const shown = await page(location);
      return shown.count("progress") === 0 && { ...shown, location };
    }
    return vi.waitUntil(ended, { timeout: 45_000, interval: 100 });
  }
  /** Uploads the files, or a form that has them, and publishes the preview. */
  async function upload(files, savedAt) {
    const { location } = await outcomeOf("/setup/upload", files instanceof FormData ? files : uploadOf(files, savedAt));
    return outcomeOf(`${location}/publish`);
  }
  return { cookie, csrf, get, page, post, submit, outcomeOf, upload };
}

/** The audit log's sentences, but for signing in. */
export async function changesIn(shop) {
  return (await shop.rows("audit")).filter(({ action }) => action !== "sign_in").map(({ detail }) => detail);
}
