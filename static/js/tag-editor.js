// The tag editor. The server holds all state: each step is a request, and they are sent one at a time, in order.
import { announce } from "./announce.js";
import { morph } from "./morph.js";

const POLL_MS = 700;
const ROLE_KEYS = { p: "paragraph", l: "item", f: "figure", c: "caption", a: "artifact" };
const TEXT_FIELDS = "textarea[data-saves], input[data-saves]";

const root = document.getElementById("tags");
const byId = (id) => document.getElementById(id);
const chosenLine = () => root.querySelector("[role=option][aria-selected=true]");
const isUnsaved = (field) => field.matches(TEXT_FIELDS) && field.value.trim() !== field.defaultValue;
const sent = new WeakMap(); // what each text field held when it was last sent
const steps = [];
let poll;

async function enqueue(step) {
  if (steps.push(step) > 1) return;
  root.dataset.busy = "";
  while (steps.length) {
    try {
      await steps[0]();
    } catch (error) {
      steps.length = 1; // the later ones counted on this one
      for (const field of root.querySelectorAll(TEXT_FIELDS)) sent.delete(field);
      byId("refusal").textContent = error.message;
      byId("refusal").hidden = false;
      byId("refusal").scrollIntoView({ block: "nearest" });
    }
    steps.shift();
  }
  delete root.dataset.busy;
  settle();
}

async function load(address, { body, quiet } = {}) {
  const lost = `${body ? "Your last step was not saved. " : ""}Try again.`;
  body?.set("revision", root.dataset.revision);
  const response = await fetch(address, { method: body ? "POST" : "GET", body }).catch(() => {
    throw new Error(`The studio cannot be reached. ${lost}`);
  });
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("tags");
  if (!fresh) throw new Error(`${response.ok ? "Sign in again in another tab." : `The studio answered with error ${response.status}.`} ${lost}`);

  const focused = document.activeElement;
  const inOutline = focused.matches("[role=option]") || (byId("start") && fresh.querySelector("#outline"));
  const subjectOf = (page) => page.querySelector("#chosen")?.dataset.subject;
  const isSame = subjectOf(root) === subjectOf(fresh);
  const isTyped = (field) => isUnsaved(field) && (!response.ok || field.value !== sent.get(field));
  const kept = new Set([...root.querySelectorAll("input, select, textarea")].filter((it) => isSame && (isTyped(it) || "kept" in it.dataset)));
  const hadResult = byId("result")?.className;
  fresh.dataset.busy = "";
  morph(root, fresh, (field) => kept.has(field));
  if (byId("split-before")?.selectedIndex === -1) byId("split-before").selectedIndex = 0;
  history.replaceState(null, "", root.dataset.address);
  if (inOutline || !focused.isConnected || (focused === document.body && !quiet)) {
    const same = inOutline ? null : byId(focused.id);
    (same ?? chosenLine() ?? byId("page-after") ?? byId("main")).focus({ preventScroll: true });
  }
  if (byId("result")?.className !== hadResult) byId("result")?.scrollIntoView({ block: "nearest" });
  if (!response.ok) throw new Error(byId("refusal").textContent);
  if (!quiet) announce(root.dataset.said);
}

/** Brings the chosen block into view, and asks again while the studio is at work. */
function settle() {
  for (const it of [chosenLine(), root.querySelector(".is-chosen")]) {
    const pane = it?.closest("#outline, .tag-sheet");
    if (!pane) continue;
    const [box, view] = [it.getBoundingClientRect(), pane.getBoundingClientRect()];
    if (box.top < view.top || box.bottom > view.bottom) pane.scrollTop += box.top - view.top - Math.max(8, (view.height - box.height) / 2);
  }
  const picture = byId("blocks")?.dataset.prefetch;
  if (picture) new Image().src = picture;
  clearTimeout(poll);
  if ("waiting" in root.dataset) poll = setTimeout(() => enqueue(() => load(root.dataset.address)), POLL_MS);
}

/** Reads the form now, and gives the step that sends it. */
function request(form, values = {}) {
  const fields = new URLSearchParams(new FormData(form));
  for (const [name, value] of Object.entries(values)) fields.set(name, value);
  for (const field of form.querySelectorAll(TEXT_FIELDS)) sent.set(field, field.value);
  if (byId("alike")?.checked) fields.set("alike", "on");
  const address = form.getAttribute("action"); // a field named "action" hides the property
  return () => (form.method === "post" ? load(address, { body: fields }) : load(`${address}?${fields}`));
}

const pressing = (button) => (button.ariaDisabled ? () => {} : request(button.form, button.name ? { [button.name]: button.value } : {}));
const choose = (id) => load(`${location.pathname}?block=${id}`, { quiet: true });

function save(field) {
  if (field.matches(TEXT_FIELDS) && (!isUnsaved(field) || (steps.length && sent.get(field) === field.value))) return;
  enqueue(request(field.form, field.dataset.resets ? { [field.dataset.resets]: "" } : {}));
}

root.addEventListener("submit", (event) => {
  if (!("live" in event.target.dataset)) return;
  event.preventDefault();
  enqueue(event.submitter ? pressing(event.submitter) : request(event.target));
});

// Arrow keys change a closed list at each press. That is saved only on Enter, or when focus leaves.
let browsed = null;
root.addEventListener("change", ({ target }) => {
  if (target.matches("select[data-saves]") && target !== browsed) save(target);
});
root.addEventListener("pointerdown", ({ target }) => {
  if (target === browsed) browsed = null;
});
root.addEventListener("focusout", ({ target }) => {
  if (target.matches(TEXT_FIELDS)) save(target);
  else if (target === browsed) saveBrowsed();
});
function saveBrowsed() {
  const list = browsed;
  browsed = null;
  if (!list.selectedOptions[0].defaultSelected) save(list);
}

root.addEventListener("click", (event) => {
  const { block } = event.target.closest("[data-block]")?.dataset ?? {};
  const link = event.target.closest("a[href]");
  if (block) {
    byId(`line-${block}`).focus({ preventScroll: true });
    enqueue(() => choose(block));
  } else if (link && steps.length) {
    event.preventDefault(); // first the saving must end
    const { href } = link;
    enqueue(() => setTimeout(() => location.assign(href)));
  }
});

/** What a key does in the outline. It is looked up when its turn comes, since earlier steps change the page. */
function shortcut(key) {
  const lines = [...root.querySelectorAll("[role=option]")];
  const at = lines.indexOf(chosenLine());
  const line = lines[{ ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: lines.length - 1 }[key]];
  if (line) return choose(line.dataset.block);
  const role = /^[1-6]$/.test(key) ? { role: "heading", level: key } : ROLE_KEYS[key] && { role: ROLE_KEYS[key], level: "" };
  if (role) return byId("role")?.matches(":enabled") && request(byId("role-form"), role)();
  const control = root.querySelector(`[data-key="${key}"]:enabled`);
  if (!control?.checkVisibility()) return;
  if (control.matches("button")) return pressing(control)();
  if (control.type !== "checkbox") return control.focus();
  control.checked = !control.checked;
  announce(`${control.labels[0].textContent}: ${control.checked ? "on" : "off"}`);
}

document.addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.isComposing || target.closest(".topbar")) return;
  const key = (event.altKey ? "Alt+" : "") + (event.key.length === 1 ? event.key.toLowerCase() : event.key);
  if (event.ctrlKey || event.metaKey) {
    const id = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key];
    if (!byId(id) || target.matches(TEXT_FIELDS)) return;
    enqueue(() => pressing(byId(id))());
  } else if (target.matches("[role=option]")) {
    if (!/^([a-z1-6]|(Alt\+)?Arrow(Up|Down)|Page(Up|Down)|Home|End|Enter)$/.test(key)) return;
    if (!(event.repeat && steps.length)) enqueue(() => shortcut(key));
  } else if (key === "Escape" && chosenLine()) {
    chosenLine().focus();
  } else if (key === "Enter" && target.matches(TEXT_FIELDS)) {
    if (target.id === "alt") chosenLine().focus();
    else save(target);
  } else if (key === "Enter" && target === browsed) {
    saveBrowsed();
  } else {
    if (target.matches("select[data-saves]") && /^(Arrow\w+|Page\w+|Home|End|\w)$/.test(key)) browsed = target;
    return;
  }
  event.preventDefault();
});

addEventListener("beforeunload", (event) => {
  if (steps.length || [...root.querySelectorAll(TEXT_FIELDS)].some(isUnsaved)) event.preventDefault();
});

settle();

// Start leads here, so the keys work at once.
if (location.hash === "#outline") chosenLine()?.focus({ preventScroll: true });
