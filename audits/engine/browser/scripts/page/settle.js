// Tells when a page has stopped changing, and whether it shows that it is still loading.
const QUIET_MS = 60;
const MOST_CHANGES = 30;
const FEW_WORDS = 12;
const BUSY = "[aria-busy=true]:not(button), progress:indeterminate, [role=progressbar]:not([aria-valuenow])";
const NAMED_BUSY = /(?:^|[\s_-])(?:spinner|skeleton|(?:pre)?loader)(?:$|[\s_-])/i;
const SAYS_BUSY = /^(?:(?:loading|please wait)\W*|loading\b.{0,30}(?:…|\.\.\.))$/i;

// False if it keeps changing, as under an animation by script.
studio.untilQuiet = async () => {
  let hasChanged = false;
  const observer = new MutationObserver(() => (hasChanged = true));
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  for (let left = MOST_CHANGES; left; left--) {
    hasChanged = false;
    await comeToRest();
    // On a slow machine the time may pass before a frame has been drawn.
    await Promise.all([new Promise((resolve) => setTimeout(resolve, QUIET_MS)), new Promise(requestAnimationFrame)]);
    if (!hasChanged) break;
  }
  observer.disconnect();
  return !hasChanged;
};

const isBlank = () => !document.body?.innerText.trim() && !(document.body && deepAll(`${FOCUSABLE}, img, svg, iframe, video, canvas, object, embed`).length) && !hasShadowText();
const hasShadowText = () => [...document.querySelectorAll("*")].some((it) => it.shadowRoot?.textContent.trim());

function showsBusy(element) {
  const isSign =
    element.matches(BUSY) ||
    NAMED_BUSY.test(`${element.localName} ${element.getAttribute("id")} ${element.getAttribute("class")}`) ||
    (!element.firstElementChild && !element.closest("a, button, h1, h2, h3, code") && SAYS_BUSY.test(element.textContent.trim()));
  if (!isSign || !element.checkVisibility(SHOWN)) return false;
  // One at the foot of a long list waits for scrolling.
  const box = element.getBoundingClientRect();
  return element.ariaBusy === "true" ? box.top < innerHeight : box.top < innerHeight && box.width > 1 && box.height > 1;
}

// "all" if the page shows little but a sign of loading, "part" if it has content too.
studio.loadingState = () => {
  if (isBlank()) return "all";
  if (![document.body, ...document.body.querySelectorAll("*")].some(showsBusy)) return null;
  const content = document.querySelector("main, [role=main]") ?? document.body;
  const wordsIn = (element) => [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(element.innerText?.slice(0, 5000) ?? "")].filter((it) => it.isWordLike).length;
  const around = [...content.querySelectorAll(FURNITURE)].filter((it) => !it.parentElement.closest(FURNITURE));
  const words = around.reduce((count, it) => count - wordsIn(it), wordsIn(content));
  return words < FEW_WORDS && !content.querySelector("input:not([type=hidden], [type=search]), textarea") ? "all" : "part";
};
