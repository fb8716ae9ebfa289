// Notes where real presses of Tab put the focus. The page's scripts hear none of it, so that it changes no verdict.
const WALK_EVENTS = ["keydown", "keyup", "focus", "blur", "focusin", "focusout"];
let walk = null;

const framesIn = (root) => deepAll("iframe, frame", root);
const documentsFrom = (root) => [root, ...framesIn(root).flatMap((it) => (it.contentDocument ? documentsFrom(it.contentDocument) : []))];

function innermostFocus(root = document) {
  const element = root.activeElement;
  const inner = element?.shadowRoot ?? element?.contentDocument;
  const found = inner && innermostFocus(inner);
  return found ?? (element === root.body ? null : element);
}

function noteFocus() {
  const element = innermostFocus();
  // A date field and a frame of another site take several presses.
  if (walk.isOver || !element || element === walk.ends[0] || element === walk.stops.at(-1)) return;
  walk.isOver = element === walk.ends[1] || walk.stops.includes(element) || walk.stops.length === MOST_TAB_STOPS;
  if (!walk.isOver) walk.stops.push(element);
}

function hearWalk(event) {
  event.stopImmediatePropagation();
  // The keys go unheard in a frame of another site, but the window loses the focus to it.
  if (event.type.startsWith("key") || (event.target === window && document.activeElement?.contentDocument === null)) noteFocus();
  if (event.type === "keydown" && walk.isOver) event.preventDefault();
}

studio.beginWalk = () => {
  const documents = documentsFrom(document);
  const scrolled = documents.flatMap((it) => deepAll("*", it)).filter((it) => it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth);
  // The first comes before every positive tabindex.
  const ends = [1, 0].map((tabIndex) => Object.assign(document.createElement("span"), { tabIndex, style: "position: fixed" }));
  walk = { ends, stops: [], before: innermostFocus(), listening: new AbortController(), scrolls: scrolled.map((it) => [it, it.scrollLeft, it.scrollTop]) };
  for (const { defaultView } of documents) for (const type of WALK_EVENTS) defaultView.addEventListener(type, hearWalk, { capture: true, signal: walk.listening.signal });
  const within = document.querySelector(":modal") ?? document.body ?? document.documentElement;
  within.prepend(ends[0]);
  within.append(ends[1]);
  ends[0].focus();
};

studio.isWalkOver = () => walk.isOver === true;

function boxOfStop(element) {
  const frame = element.ownerDocument.defaultView.frameElement;
  if (!frame) return isSeen(element) ? boxOnPage(element) : null;
  const [outer, { left, top, width, height }] = [boxOfStop(frame), element.getBoundingClientRect()];
  if (!outer || top < 0 || left < 0 || top >= outer.height || left >= outer.width) return outer;
  return { left: Math.round(outer.left + frame.clientLeft + left), top: Math.round(outer.top + frame.clientTop + top), width: Math.round(width), height: Math.round(height) };
}

// Puts the page back as it was, and gives each stop's box there.
studio.endWalk = () => {
  innermostFocus()?.blur();
  walk.before?.focus({ preventScroll: true });
  for (const end of walk.ends) end.remove();
  for (const [element, left, top] of walk.scrolls) element.scrollTo({ left, top, behavior: "instant" });
  walk.listening.abort();
  finishTransitions();
  const restoreText = maskStandIns();
  const boxes = walk.stops.map(boxOfStop);
  restoreText();
  return boxes;
};

studio.stopOfWalk = (number) => walk.stops[number];
