// Keeps a live page current. HTMX's extension reopens a socket that broke, and the server then says "changed".
import { announce } from "./announce.js";

const REOPENED_BY_HTMX = [1006, 1011, 1012, 1013];
const LONGEST_WAIT_MS = 10_000;
const notice = document.getElementById("not-live");

// Spread out, so that a restarted server is not met by every page at once.
const delay = (failures) => Math.min(1000 * 2 ** failures, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2);
htmx.config.wsReconnectDelay = delay;

function catchUp() {
  for (const element of document.querySelectorAll("[ws-connect]")) htmx.trigger(element, "htmx:wsAfterMessage");
}
window.addEventListener("online", catchUp);

document.addEventListener("htmx:wsClose", ({ target, detail }) => {
  // Only a failed fetch shows that the page is cut off: behind some proxies no socket ever opens, and polling serves.
  catchUp();
  if (REOPENED_BY_HTMX.includes(detail.event.code)) return;
  // A proxy that closes it politely, when it is idle or shutting down, does not mean that it should stay closed.
  setTimeout(() => {
    if (!target.isConnected) return;
    const fresh = target.cloneNode();
    target.replaceWith(fresh);
    htmx.process(fresh);
  }, delay(1));
});

document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (!target.matches("[ws-connect]")) return;
  const isCutOff = detail.xhr.status === 0 || detail.xhr.status >= 500;
  if (isCutOff === !notice.hidden) return;
  notice.hidden = !isCutOff;
  if (isCutOff) announce(notice.textContent);
  else if (document.getElementById("announcer").textContent === notice.textContent) announce("Connected again");
});
