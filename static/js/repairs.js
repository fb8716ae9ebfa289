// The Review page: keys, and keeping a person's place and words while other people's decisions arrive.
import { announce } from "./announce.js";

const REGION = "[data-stamp]";
const TICKED = "[type=radio], [type=checkbox]";

const fixes = () => [...document.querySelectorAll(".fix")];
const hasUnsavedAnswer = (region) =>
  [...region.querySelectorAll("[data-saved]")].some((box) => box.value !== box.dataset.saved) ||
  [...region.querySelectorAll(TICKED)].some((box) => box.checked !== box.defaultChecked);

function goTo(fix) {
  fix?.focus({ preventScroll: true, focusVisible: true });
  fix?.scrollIntoView({ block: "nearest" });
}

function press(control) {
  if (control.matches("button")) return control.click();
  control.closest("details")?.setAttribute("open", "");
  control.focus();
}

// Single keys work only while focus is in a fix, so speech input and typing elsewhere never set one off (WCAG 2.1.4).
document.addEventListener("keydown", (event) => {
  const fix = event.target.closest?.(".fix");
  if (!fix || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches(`input:not(${TICKED}), textarea`)) {
    if (event.key === "Escape") goTo(fix);
    return;
  }
  if (event.key === "Escape" && event.target.matches(TICKED)) return goTo(fix);
  const step = { j: 1, k: -1 }[event.key];
  const controls = [...fix.querySelectorAll("[data-key]")].filter(({ dataset }) => dataset.key === event.key);
  const control = controls.find(({ checked }) => checked) ?? controls[0];
  if (!step && (!control || event.repeat)) return;
  event.preventDefault();
  if (step) goTo(fixes()[fixes().indexOf(fix) + step] ?? (step > 0 ? document.getElementById("next-page") : null));
  else press(control);
});

// A choice marks the cells that it would make headers. Typing another answer chooses "Other".
document.addEventListener("input", ({ target }) => {
  const other = target.closest(".other-choice")?.querySelector("[type=radio]");
  if (other) other.checked = true;
  if (!target.matches("[data-headers]")) return;
  const headers = target.dataset.headers.split(" ");
  for (const cell of target.closest(REGION).querySelectorAll("[data-lines]")) {
    cell.classList.toggle("is-header", cell.dataset.lines.split(" ").some((line) => headers.includes(line)));
  }
});

// An answer is tried in the background, so its refusal arrives later. It is said last, over the new totals.
document.addEventListener("htmx:load", ({ target }) => {
  const refusal = target.querySelector?.("[data-refusal]");
  if (refusal) setTimeout(() => announce(refusal.dataset.refusal));
});

function showShortcuts() {
  document.querySelector(".shortcuts")?.removeAttribute("hidden");
}
showShortcuts();
document.addEventListener("click", ({ target }) => target.id === "first-fix" && goTo(fixes()[0]));

// A region that is being written in keeps its old revision, so the server notices the clash when it is sent.
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const { target, fragment } = detail;
  if (!target.matches(REGION)) return;
  const isOlder = Number(fragment.querySelector(REGION).dataset.stamp) <= Number(target.dataset.stamp);
  const isInUse = hasUnsavedAnswer(target) || target.querySelector(".htmx-request, .comment[open], [role=alert]");
  if (isOlder || isInUse) detail.shouldSwap = false;
});

// The button that was pressed may be gone afterwards. Focus then stays in its fix, ready for the next key.
let focusedRegion = null;
document.addEventListener("htmx:beforeSwap", () => {
  focusedRegion = document.activeElement?.closest(REGION)?.id;
});
document.addEventListener("htmx:afterSwap", () => {
  if (focusedRegion && document.activeElement === document.body) document.getElementById(focusedRegion)?.focus({ preventScroll: true });
  showShortcuts();
});
