// The conveniences of Setup and its imports. Every form can be sent without them.

const TYPING_PAUSE_MS = 300;
const POLL_MS = 1000;

/** @param {string} id */
const byId = (id) => document.getElementById(id);

/**
 * The real widget, on a blank page of its own.
 * @param {HTMLFormElement} form
 * @param {HTMLIFrameElement} frame
 */
function previewLook(form, frame) {
  let timer = 0;
  /** @param {boolean} isOpen */
  function draw(isOpen) {
    // The page has been replaced since this was asked for.
    if (!form.isConnected) return;
    const values = new FormData(form);
    const tag = document.createElement("script");
    tag.src = "/widget.js";
    for (const name of ["color", "position", "label", "greeting"]) {
      if (values.get(name)) tag.dataset[name] = String(values.get(name));
    }
    if (isOpen) tag.dataset.open = "true";
    const style = document.querySelector("link[rel=stylesheet]")?.outerHTML;
    // A frame that loads again adds to the browser's history, and a new one does not.
    const next = /** @type {HTMLIFrameElement} */ (frame.cloneNode());
    next.srcdoc = `<!doctype html><html lang="en"><title>Preview</title>${style}<body>${tag.outerHTML}`;
    byId(frame.id)?.replaceWith(next);
  }
  form.addEventListener("input", ({ target }) => {
    // The open panel hides the button, which is all that the corner and the label change.
    const isOfButton = target instanceof HTMLElement && target.matches("[name=position], [name=label]");
    clearTimeout(timer);
    timer = window.setTimeout(() => draw(!isOfButton), TYPING_PAUSE_MS);
  });
  frame.hidden = false;
  draw(true);
}

/**
 * @param {HTMLElement} button
 * @param {HTMLElement} tag
 */
function offerCopy(button, tag) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(tag);
    try {
      await navigator.clipboard.writeText(tag.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected: now copy it";
    }
  });
}

/**
 * The address that reached this page is a better guess than the one that the server listens on.
 * @param {HTMLElement} tag
 * @param {HTMLInputElement} field
 */
function suggestAddress(tag, field) {
  if (!tag.dataset.guess) return;
  tag.textContent = tag.textContent.replace(tag.dataset.guess, location.origin);
  field.defaultValue = location.origin;
}

/**
 * It spares a phone's owner a list of four hundred.
 * @param {HTMLSelectElement} select
 * @param {HTMLElement} button
 */
function offerTimezone(select, button) {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const option = [...select.options].find(({ value }) => value === timeZone);
  if (!option || option.selected) return;
  button.textContent = `Use this device's time zone, ${option.text}`;
  button.hidden = false;
  button.addEventListener("click", () => {
    option.selected = true;
  });
}

/** @param {HTMLElement} status */
async function followImport(status) {
  try {
    const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
    const latest = page.getElementById(status.id);
    if (!latest) return location.reload();
    if (latest.textContent !== status.textContent) status.textContent = latest.textContent;
  } catch {
    // A phone's connection comes and goes, and the import runs on without it.
  }
  setTimeout(() => followImport(status), POLL_MS);
}

/**
 * A browser sends no file's time, and that time decides which of two exports is the fresher.
 * @param {HTMLInputElement} files
 * @param {HTMLInputElement} times
 */
function sendFileTimes(files, times) {
  files.form?.addEventListener("submit", () => {
    times.value = [...(files.files ?? [])].map(({ lastModified }) => lastModified).join(",");
  });
}

function enhancePage() {
  const [files, times] = [byId("field-files"), document.querySelector("[name=savedAt]")];
  if (files instanceof HTMLInputElement && times instanceof HTMLInputElement) sendFileTimes(files, times);

  const [form, frame] = [byId("look-form"), byId("preview")];
  if (form instanceof HTMLFormElement && frame instanceof HTMLIFrameElement) previewLook(form, frame);

  const [tag, copy, server] = [byId("tag-text"), byId("copy"), byId("field-server")];
  if (tag && copy) offerCopy(copy, tag);
  if (tag && server instanceof HTMLInputElement) suggestAddress(tag, server);

  const [timezone, ownZone] = [byId("field-timezone"), byId("own-zone")];
  if (timezone instanceof HTMLSelectElement && ownZone) offerTimezone(timezone, ownZone);

  const progress = byId("progress");
  if (progress) followImport(progress);
}

enhancePage();
addEventListener("pagereplaced", enhancePage);
