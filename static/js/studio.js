// What every page shares: announcements, focus across swaps, failed requests, the menu and copy buttons.
import { announce } from "./announce.js";
import "./live.js";

const main = document.getElementById("main");
const connectionError = document.getElementById("connection-error");

// HTMX gives focus back to an element with the same id. Where there is none, focus would fall to the page's top.
let focusedBeforeSwap = null;
document.addEventListener("htmx:beforeSwap", () => {
  focusedBeforeSwap = document.activeElement;
  connectionError.hidden = true;
});
document.addEventListener("htmx:afterSettle", () => {
  if (focusedBeforeSwap?.isConnected === false && document.activeElement === document.body) {
    main.focus({ preventScroll: true });
  }
});

document.addEventListener("htmx:load", ({ target }) => {
  if (target.dataset.announce) announce(target.dataset.announce);
});

function showFailure({ target, detail }) {
  if (target.hasAttribute("data-background")) return; // it tries again by itself
  const causes = { 0: "The studio cannot be reached.", 403: "That was not allowed.", 413: "That is too large to send." };
  const cause = causes[detail.xhr.status] ?? `The studio answered with error ${detail.xhr.status}.`;
  connectionError.textContent = `${cause} What you entered is still here.`;
  connectionError.hidden = false;
  connectionError.scrollIntoView({ block: "nearest" });
}
document.addEventListener("htmx:sendError", showFailure);
document.addEventListener("htmx:responseError", showFailure);

const menu = document.querySelector(".menu");
for (const type of ["click", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    if (menu?.open && !menu.contains(target)) menu.open = false;
  });
}
menu?.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// The clipboard exists only on https and localhost.
for (const button of navigator.clipboard ? document.querySelectorAll("[data-copy]") : []) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.getElementById(button.dataset.copy).textContent);
    button.textContent = "Copied";
    announce("Copied");
  });
}
