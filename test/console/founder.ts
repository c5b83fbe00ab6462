// The founder's browser, as plain requests.

import { parse } from "parse5";
import { expect } from "vitest";
import { createSignInLink } from "../../server/console/auth/sessions.ts";

export const HOSTILE = `<img src=x onerror="window.pwned=1"></textarea><script>window.pwned=1</script> **b** =1+1`;

export function postForm(url, fields, headers = {}) {
  const body = fields instanceof FormData ? fields : new URLSearchParams(fields);
  return fetch(url, { method: "POST", body, headers, redirect: "manual" });
}

export function linkFor(shop) {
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
  return { cookie, csrf, get, page, post, submit };
}

/** The audit log's sentences, but for signing in. */
export async function changesIn(shop) {
  return (await shop.rows("audit")).filter(({ action }) => action !== "sign_in").map(({ detail }) => detail);
}
