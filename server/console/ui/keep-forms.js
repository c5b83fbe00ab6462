// Keeps what is typed in a form marked data-keep. It is sent without leaving the page, so a refusal loses nothing, not
// even a secret, which the server never sends back. And what is unsaved when the page is left is there on return.
// A form marked data-keep="draft" gets only the second, since the server answers its refusals with a whole page.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/** @type {Set<HTMLFormElement>} */
const savedForms = new Set();

/**
 * @param {HTMLFormElement} form
 * @param {"alert" | "status"} role
 * @param {string} text
 */
function showNote(form, role, text) {
  for (const earlier of form.querySelectorAll("[role=alert], .unsaved")) earlier.remove();
  const note = document.createElement("p");
  note.className = role === "alert" ? "note bad" : "note warn unsaved";
  note.setAttribute("role", role);
  note.textContent = text;
  form.querySelector("[type=submit]")?.before(note);
  if (role === "alert") note.scrollIntoView({ block: "nearest" });
}

/** @param {URL} next */
function goTo(next) {
  // A change of the fragment alone would load nothing.
  const isHere = next.pathname + next.search === location.pathname + location.search;
  location.assign(next);
  if (isHere && next.hash) location.reload();
}

/** @param {HTMLFormElement} form */
async function sendInPlace(form) {
  const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  const response = await fetch(form.action, { method: "POST", body });
  // Signed out. This page then shows the sign-in, which leads back to it and to what was typed.
  if (response.status === 401) return location.reload();
  if (response.redirected) {
    const next = new URL(response.url);
    next.hash = next.searchParams.get("in") ?? new URL(form.action).hash;
    savedForms.add(form);
    return goTo(next);
  }
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const problem = page.querySelector("[role=alert]") ?? page.querySelector("main h1 ~ p");
  showNote(form, "alert", problem?.textContent ?? `The server answered ${response.status}. Try again in a minute.`);
  copyFaults(form, page);
}

/**
 * Marks the fields as the server's own drawing of the form does, and goes to the first that is wrong.
 * @param {HTMLFormElement} form
 * @param {Document} page
 */
function copyFaults(form, page) {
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

/** @param {HTMLFormElement} form */
function takeOverSubmit(form) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    for (const note of document.querySelectorAll("[role=alert], .note.good")) note.remove();
    await sendInPlace(form).catch(() => showNote(form, "alert", "The server could not be reached. Try again."));
    form.ariaBusy = "false";
    form.querySelector("[data-waiting]")?.replaceChildren();
  });
}

/** @param {HTMLFormElement} form */
function keepDraft(form) {
  const key = `draft ${form.action} ${form.id}`;
  /** @type {Record<string, string>} */
  const draft = JSON.parse(sessionStorage.getItem(key) ?? "{}");
  for (const [name, value] of Object.entries(draft)) {
    const control = /** @type {Control | RadioNodeList | null} */ (form.elements.namedItem(name));
    if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = true;
    else if (control) control.value = value;
    // A choice that was brought back must not be out of sight.
    if (control instanceof Element) control.closest("details")?.setAttribute("open", "");
  }
  if (form.dataset.keep !== "draft" && listUnsaved(form).length > 0)
    showNote(form, "status", "What you changed here is not saved yet.");
  addEventListener("pagehide", () => {
    sessionStorage.setItem(key, JSON.stringify(Object.fromEntries(savedForms.has(form) ? [] : listUnsaved(form))));
  });
}

/** @param {HTMLFormElement} form */
function listUnsaved(form) {
  const untouched = /** @type {HTMLFormElement} */ (form.cloneNode(true));
  untouched.reset();
  const before = new FormData(untouched);
  // A page cannot choose a file, so those cannot be brought back.
  return [...new FormData(form)].filter(([name, value]) => typeof value === "string" && value !== before.get(name));
}

for (const form of document.forms) {
  if (!form.hasAttribute("data-keep")) continue;
  if (form.dataset.keep === "draft") form.addEventListener("submit", () => savedForms.add(form));
  else takeOverSubmit(form);
  try {
    // A form with a secret is alone on its page, and nothing of it is stored.
    if (!form.querySelector("[type=password]")) keepDraft(form);
  } catch {
    // The browser allows no storage.
  }
}
