// No form loses what was entered in it, or in another. One marked data-keep is sent without leaving the page, so a
// refusal keeps even a secret, which the server never sends back, and a save keeps the files chosen in another form.
// What is unsaved when the page is left is there on return. A form marked data-keep="draft" gets only that, since the
// server answers it with a whole page.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */
/** @typedef {[name: string, value: string][]} Entries */

/** @type {WeakSet<HTMLFormElement>} */
const sentForms = new WeakSet();

/** @param {HTMLFormElement} form */
const draftKey = (form) => `draft ${form.getAttribute("action")} ${form.getAttribute("id")}`;

/** A form with a secret is never stored. */
const listStoredForms = () =>
  [...document.forms].filter((form) => form.dataset.keep && !form.querySelector("[type=password]"));

const listChosenFiles = () => [...document.querySelectorAll("input")].filter(({ files }) => files?.length);

/**
 * @param {HTMLFormElement} form
 * @param {"alert" | "status"} role
 * @param {...(string | Node)} content
 */
function showNote(form, role, ...content) {
  for (const earlier of form.querySelectorAll("[role=alert], .unsaved")) earlier.remove();
  const note = document.createElement("p");
  note.className = role === "alert" ? "note bad" : "note warn unsaved";
  note.setAttribute("role", role);
  note.append(...content);
  form.querySelector("[type=submit]")?.before(note);
  if (role === "alert") note.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLFormElement} form */
async function sendInPlace(form) {
  const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  const response = await (form.method === "get" ? fetch(`?${body}`) : fetch(form.action, { method: "POST", body }));
  // Signed out. This page then shows the sign-in, which leads back to it and to what was typed.
  if (response.status === 401) return location.reload();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok && !response.redirected) return showRefusal(form, page, response.status);

  const next = new URL(response.url);
  next.hash = next.searchParams.get("in") ?? new URL(form.getAttribute("action") ?? "", next).hash;
  sentForms.add(form);
  if (next.pathname === location.pathname) return replacePage(page, next, form);
  if (listChosenFiles().length === 0) return location.assign(next);
  const link = Object.assign(document.createElement("a"), {
    href: next,
    target: "_blank",
    text: "Follow it in a new tab",
  });
  showNote(form, "status", "That has started. This page stays open, to keep the files that you chose. ", link);
}

/**
 * Marks the fields as the server's own drawing of the form does, and goes to the first that is wrong.
 * @param {HTMLFormElement} form
 * @param {Document} page
 * @param {number} status
 */
function showRefusal(form, page, status) {
  const problem = page.querySelector("[role=alert]") ?? page.querySelector("main h1 ~ p");
  showNote(form, "alert", problem?.textContent ?? `The server answered ${status}. Try again in a minute.`);
  for (const earlier of form.querySelectorAll(".fault")) earlier.remove();
  for (const control of form.querySelectorAll(".field > [name]")) {
    for (const name of ["aria-invalid", "aria-describedby"]) {
      const value = page.getElementById(control.id)?.getAttribute(name);
      if (value) control.setAttribute(name, value);
      else if (name === "aria-invalid") control.removeAttribute(name);
    }
    control.after(page.getElementById(`${control.id}-fault`) ?? "");
  }
  /** @type {Control | null} */ (form.querySelector("[aria-invalid]"))?.focus();
}

/**
 * Shows the server's new drawing of this page. Loading it would empty a file input, which no script can fill again.
 * @param {Document} page
 * @param {URL} address
 * @param {HTMLFormElement} sent
 */
function replacePage(page, address, sent) {
  const others = [...document.forms].filter((form) => form !== sent);
  const unsaved = new Map(others.map((form) => [draftKey(form), listUnsaved(form)]));
  const fileInputs = listChosenFiles();
  document.title = page.title;
  document.body.replaceWith(page.body);
  for (const form of document.forms) restore(form, unsaved.get(draftKey(form)) ?? []);
  for (const input of fileInputs) document.getElementById(input.id)?.replaceWith(input);
  history.replaceState(null, "", address);
  dispatchEvent(new Event("pagereplaced"));
  // As on a page that has just loaded, the eye and the keyboard start at the part that the address names.
  const start = document.getElementById(address.hash.slice(1)) ?? document.body;
  start.tabIndex = -1;
  start.focus({ preventScroll: true });
  start.scrollIntoView();
}

/**
 * @param {HTMLFormElement} form
 * @returns {Entries}
 */
function listUnsaved(form) {
  const untouched = /** @type {HTMLFormElement} */ (form.cloneNode(true));
  untouched.reset();
  const before = new FormData(untouched);
  const changed = [...new FormData(form)].filter(
    ([name, value]) => typeof value === "string" && value !== before.get(name),
  );
  return /** @type {Entries} */ (changed);
}

/**
 * @param {HTMLFormElement} form
 * @param {Entries} entries
 */
function restore(form, entries) {
  for (const [name, value] of entries) {
    const control = /** @type {Control | RadioNodeList | null} */ (form.elements.namedItem(name));
    if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = true;
    else if (control) control.value = value;
    // A choice that was brought back must not be out of sight.
    if (control instanceof Element) control.closest("details")?.setAttribute("open", "");
  }
  const isUnsaved = form.dataset.keep === "true" && listUnsaved(form).length > 0;
  if (isUnsaved) showNote(form, "status", "What you changed here is not saved yet.");
}

addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const busyNote = form.querySelector("[data-waiting]");
  busyNote?.replaceChildren(busyNote.getAttribute("data-waiting") ?? "");
  const isSearchBesideFiles = form.method === "get" && listChosenFiles().length > 0;
  if (form.dataset.keep !== "true" && !isSearchBesideFiles) return sentForms.add(form);
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  for (const note of document.querySelectorAll("[role=alert], .note.good")) note.remove();
  await sendInPlace(form).catch(() => showNote(form, "alert", "The server could not be reached. Try again."));
  form.ariaBusy = "false";
  busyNote?.replaceChildren();
});

addEventListener("pageshow", () => {
  for (const note of document.querySelectorAll("[data-waiting]")) note.replaceChildren();
});

try {
  for (const form of listStoredForms()) {
    restore(form, Object.entries(JSON.parse(sessionStorage.getItem(draftKey(form)) ?? "{}")));
  }
  addEventListener("pagehide", () => {
    for (const form of listStoredForms()) {
      const unsaved = sentForms.has(form) ? [] : listUnsaved(form);
      sessionStorage.setItem(draftKey(form), JSON.stringify(Object.fromEntries(unsaved)));
    }
  });
} catch {
  // The browser allows no storage.
}
