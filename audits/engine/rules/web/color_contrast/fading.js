// Text that is faded out, or hidden, until it is scrolled into view.
const BARELY_SHOWN = 0.3;
let waiting = [];
let inView = new Map();

const opacityOf = (element) => [...lineage(element)].reduce((product, it) => product * getComputedStyle(it).opacity, 1);
const lookOf = (element) => (element.checkVisibility({ visibilityProperty: true }) ? opacityOf(element) : 0);
const textHolders = () => [...new Set([...textNodes()].map((node) => node.parentElement))].filter((it) => it.checkVisibility());

// What is positioned and clear is a tooltip or an overlay. What is in the flow keeps its place for when it is shown.
function awaitsFade(element) {
  const style = getComputedStyle(element);
  const fades = /opacity|all/.test(style.transitionProperty) && /[1-9]/.test(style.transitionDuration);
  return style.opacity < BARELY_SHOWN && fades && /static|relative/.test(style.position) && hasArea(element.getBoundingClientRect());
}

PROBES.fading = () => {
  if (!(inspected.runsScripts || inspected.isTemplate) || !stylesMention(/opacity|visibility/)) return false;
  const isBelow = (it) => it.getBoundingClientRect().bottom > 0.75 * innerHeight && ![...lineage(it)].some((layer) => getComputedStyle(layer).position === "fixed");
  waiting = inspected.runsScripts ? textHolders().filter((it) => lookOf(it) < 1 && isBelow(it)) : [];
  return waiting.length > 0 || [...document.body.querySelectorAll("*")].some(awaitsFade);
};

const nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));

// False if no such text is left.
studio.scrollToFaded = async () => {
  waiting = waiting.filter((it) => it.isConnected);
  if (!waiting.length) return false;
  const before = new Map(waiting.map((it) => [it, lookOf(it)]));
  scrollBy({ top: waiting[0].getBoundingClientRect().top - 0.1 * innerHeight, behavior: "instant" });
  const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  const isReached = (it) => it === waiting[0] || (it.getBoundingClientRect().top > 0 && it.getBoundingClientRect().top < (isAtEnd ? 1 : 0.7) * innerHeight);
  inView = new Map([...before].filter(([it]) => isReached(it)));
  waiting = waiting.filter((it) => !inView.has(it));
  await nextFrame();
  return true;
};

// Also gives the handles of those texts, whose earlier results no longer count.
async function judgeAgain(texts, state) {
  matched = new WeakMap();
  const outdated = handles.flatMap((it, at) => (texts.includes(it) ? at : []));
  const found = texts.length ? await faintText(texts, state) : [];
  return { handles: outdated, observations: found.filter((it) => texts.includes(handles[it.handle])) };
}

// Text that changed is judged again. So is text that an earlier scroll brought in with its section.
studio.judgeFadedIn = async () => {
  await nextFrame();
  await comeToRest();
  if ([...inView].some(([it, look]) => lookOf(it) !== look && lookOf(it) < 1)) await studio.untilQuiet();
  return judgeAgain([...inView].filter(([it, look]) => it.isConnected && (lookOf(it) !== look || look === 1)).map(([it]) => it));
};

// Where the script that would show it cannot run.
studio.judgeAsIfFadedIn = async () => {
  const faded = [...document.body.querySelectorAll("*")].filter(awaitsFade);
  for (const element of faded) element.setAttribute("data-a11y-faded", "");
  const restore = addStyle("[data-a11y-faded] { opacity: 1 !important }");
  const result = await judgeAgain(textHolders().filter((it) => it.closest("[data-a11y-faded]")), "it has faded in");
  for (const element of faded) element.removeAttribute("data-a11y-faded");
  restore();
  return result;
};
