// The Review page: keys, and keeping a person's place and words while other people's decisions arrive.
const REGION = "[data-stamp]";

const fixes = () => [...document.querySelectorAll(".fix")];
const hasUnsavedWords = (region) => [...region.querySelectorAll("[data-saved]")].some((box) => box.value !== box.dataset.saved);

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
  if (event.target.matches("input, textarea")) {
    if (event.key === "Escape") goTo(fix);
    return;
  }
  const step = { j: 1, k: -1 }[event.key];
  const control = [...fix.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === event.key);
  if (!step && (!control || event.repeat)) return;
  event.preventDefault();
  if (step) goTo(fixes()[fixes().indexOf(fix) + step] ?? (step > 0 ? document.getElementById("next-page") : null));
  else press(control);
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
  const isInUse = hasUnsavedWords(target) || target.querySelector(".htmx-request, .comment[open], [role=alert]");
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
