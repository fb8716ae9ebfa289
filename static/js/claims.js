// The Claims tab: one key settles a claim, and the next open one takes the focus while the choice is saved.
import { announce } from "./announce.js";

const NOT_SAVED = "The choice was not saved. Reload the page.";
const claims = () => [...document.querySelectorAll(".claim")];
let saving = Promise.resolve();

function goTo(claim) {
  claim?.focus({ preventScroll: true, focusVisible: true });
  claim?.scrollIntoView({ block: "center" });
}

function nextOpen(after) {
  const later = claims().slice(claims().indexOf(after) + 1);
  return later.find((it) => "open" in it.dataset) ?? document.querySelector("#matches [rel=next]");
}

async function save(form, body, claim) {
  const answer = await fetch(form.action, { method: "POST", body }).catch(() => null);
  const page = new DOMParser().parseFromString(answer?.ok ? await answer.text() : "", "text/html");
  const fresh = page.getElementById(claim.id);
  const isSaved = fresh && (fresh.querySelector("[aria-pressed=true]")?.value ?? "") === body.get("choice");
  if (isSaved) {
    const hadFocus = claim.contains(document.activeElement);
    claim.replaceChildren(...fresh.childNodes);
    claim.toggleAttribute("data-open", "open" in fresh.dataset);
    if (hadFocus) claim.focus({ preventScroll: true });
    for (const id of ["result", "claims-progress"]) document.getElementById(id).replaceWith(page.getElementById(id));
  } else {
    claim.querySelector("[data-reason]").textContent = NOT_SAVED;
  }
  announce(isSaved ? claim.querySelector(".badge").textContent : NOT_SAVED);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("choose" in form.dataset)) return;
  event.preventDefault();
  const claim = form.closest(".claim");
  const body = new FormData(form, event.submitter);
  saving = saving.then(() => save(form, body, claim));
  goTo((body.get("choice") && nextOpen(claim)) || claim);
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-start]")) goTo(nextOpen(null));
});

// Single keys work only while focus is in a claim, so typing and speech input elsewhere never set one off (WCAG 2.1.4).
document.addEventListener("keydown", (event) => {
  const claim = event.target.closest?.(".claim");
  if (!claim || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input")) return;
  const key = event.key === "Enter" && event.target === claim ? "1" : event.key.toLowerCase();
  const step = { j: 1, k: -1 }[key];
  const button = [...claim.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === key);
  if (!step && (!button || event.repeat)) return;
  event.preventDefault();
  if (step) goTo(claims()[claims().indexOf(claim) + step]);
  else button.click();
});
