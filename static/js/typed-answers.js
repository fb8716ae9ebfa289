// Saves an answer as it is typed, so that leaving the page loses nothing. Only Apply puts it in the files.
const PAUSE_MS = 500;
const ANSWER = "[name=answer], [name=choice], [name=expression]";

const waiting = new Map(); // form: timer
let saving = Promise.resolve(); // one after another, so that the last words win
let unsent = 0;
const failed = new Set();

function say(form, words) {
  form.querySelector(".typed-status").textContent = words;
}

async function send(form, body) {
  try {
    const response = await fetch(form.dataset.typedUrl, { method: "POST", body, keepalive: true, redirect: "error" });
    if (!response.ok) throw new Error(response.status === 409 ? await response.text() : "");
    failed.delete(form);
    say(form, body.get("choice") || body.get("answer") ? "Saved" : "");
    const count = document.getElementById("typed-count");
    if (count) count.textContent = await response.text();
  } catch (error) {
    failed.add(form);
    say(form, `Not saved. ${(error.name === "Error" && error.message) || "Check your connection, and that you are signed in."}`);
  }
}

function save(form, isLeaving = false) {
  clearTimeout(waiting.get(form));
  waiting.delete(form);
  const body = new URLSearchParams(new FormData(form));
  if (isLeaving) return send(form, body);
  unsent += 1;
  saving = saving.then(() => send(form, body)).then(() => (unsent -= 1));
}

function saveAll(isLeaving) {
  for (const form of new Set([...waiting.keys(), ...failed])) if (form.isConnected) save(form, isLeaving);
  return saving;
}

document.addEventListener("input", ({ target }) => {
  const form = target.closest("[data-typed-url]");
  if (!form || !target.matches(ANSWER)) return;
  clearTimeout(waiting.get(form));
  waiting.set(form, setTimeout(save, PAUSE_MS, form));
});
document.addEventListener("focusout", ({ target: { form }, relatedTarget }) => {
  if (waiting.has(form) && !form.contains(relatedTarget)) save(form);
});
document.addEventListener("visibilitychange", () => document.hidden && saveAll(true));
window.addEventListener("pagehide", () => saveAll(true));
window.addEventListener("beforeunload", (event) => {
  if ([...failed].some((form) => form.isConnected)) event.preventDefault();
});

// An answer that is applied takes the place of what was saved, so that must have arrived first.
document.addEventListener("htmx:confirm", (event) => {
  const form = event.target;
  if (!form.matches("[data-typed-url]")) return;
  if (waiting.has(form)) save(form);
  if (!unsent) return;
  event.preventDefault();
  saving.then(() => event.detail.issueRequest(true));
});

// HTMX forgets which button was pressed when focus leaves the form, and by now it may have.
document.addEventListener("htmx:configRequest", ({ detail: { triggeringEvent, parameters } }) => {
  const { name, value } = triggeringEvent?.submitter ?? {};
  if (name) parameters[name] = value;
});

document.addEventListener("submit", async (event) => {
  if (event.target.id !== "apply-typed") return;
  event.preventDefault();
  await saveAll(false);
  event.target.submit();
});

// Enter applies an answer and goes on to the next question: at once, since the next words may follow without a pause.
document.addEventListener("submit", ({ target: form }) => {
  const row = form.contains(document.activeElement) && document.activeElement.matches(ANSWER) && form.closest(".question-row");
  if (row) row.nextElementSibling?.querySelector(":is([name=answer], [name=choice]):not([type=hidden])")?.focus();
});
