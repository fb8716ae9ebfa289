// Focuses each tab stop and sees whether anything shows it (ACT oj04fd).
const INDICATORS = [
  "backgroundColor", "backgroundImage", "backgroundPosition", "backgroundSize", "color", "textDecoration", "fontWeight",
  "transform", "translate", "scale", "opacity", "filter", "fill", "stroke", "content", "width", "visibility",
];
const BORDERS = ["borderTop", "borderRight", "borderBottom", "borderLeft"];
const HAS_CARET = `:is(${BOXED_FIELD}):not(select), [contenteditable], input[type^=date], input[type=time]`;
const DRAWS_ITS_OWN = "iframe, video, audio, embed, object, area";
const SET_BY_SCRIPT = /\[data-[\w-]*(focus|highlight)|\.focus-visible(?![\w\\-])|\.cdk-[\w-]*focused/;
const TRIED_OF_A_KIND = 3;
const NO_DIFFERENCE = 1.02; // a contrast ratio

PROBES.focusRing = () => stylesMention(/[{;\s]outline[a-z-]*:|^outline|all:\s*(unset|initial)/) && document.querySelector(FOCUSABLE);

function outlineOf(style) {
  const isDrawn = style.outlineStyle !== "none" && (style.outlineStyle === "auto" || parseFloat(style.outlineWidth) > 0);
  const colour = isDrawn && colourOf(style.outlineColor);
  const isInset = parseFloat(style.outlineOffset) < 0;
  return colour?.alpha ? [{ text: `${style.outline} ${style.outlineOffset}`, colour, isInset, hasTwoTones: style.outlineStyle === "auto" }] : [];
}

// Whether a ring has the colour of what it is drawn on, or lies wholly outside a box that cuts it off.
function mayNotShow(element, ring) {
  const under = ring.isInset ? element : (parentOf(element) ?? element);
  if (!ring.hasTwoTones && flatColours(under, ring.colour)?.ratio < NO_DIFFERENCE) return true;
  const box = element.getBoundingClientRect();
  const cutsOff = (holder) => {
    const room = holder.getBoundingClientRect();
    const isTight = Math.max(box.left - room.left, box.top - room.top, room.right - box.right, room.bottom - box.bottom) < 1;
    return isTight && /hidden|clip/.test(getComputedStyle(holder).overflow);
  };
  return !inspected.isTemplate && !ring.isInset && !ring.hasTwoTones && [...lineage(element)].slice(1, 4).some(cutsOff);
}

// `plain` has what surely shows near the element, and `doubtful` the rings that only pixels can tell about.
function looksAround(element) {
  const near = [...[...lineage(element)].slice(0, 4), element.nextElementSibling, ...(element.labels ?? []), ...[...element.querySelectorAll("*")].slice(0, 10)];
  const [plain, doubtful] = [[], []];
  for (const it of near.filter(Boolean)) {
    for (const part of [null, "::before", "::after"]) {
      const style = getComputedStyle(it, part);
      if (part && style.content === "none") continue;
      plain.push(...INDICATORS.map((name) => style[name]), ...BORDERS.map((name) => (parseFloat(style[`${name}Width`]) ? style[name] : "")));
      for (const ring of [...outlineOf(style), ...shadowsOf(style)]) (!part && mayNotShow(it, ring) ? doubtful : plain).push(ring.text);
    }
  }
  return { plain: plain.join(), doubtful: doubtful.join() };
}

function focusQuietly(element) {
  element.focus({ focusVisible: true, preventScroll: true });
  finishTransitions();
  return focusedElement() === element;
}

function blurQuietly() {
  focusedElement()?.blur();
  finishTransitions();
}

// In a template no script runs, so a mark that a handler or a library would set is not there to see.
function mayBeMarkedByScript(element) {
  const classes = [...element.classList].map((name) => name.toLowerCase());
  const isMarkedBy = (rule) => rule.own?.some((name) => classes.includes(name)) && SET_BY_SCRIPT.test(rule.selectorText);
  return inspected.isTemplate && (listensTo(element, "focus", "focusin") || rulesForPage().some(isMarkedBy));
}

// The tab stops that focus plainly changes nothing near, by handle, in groups that are styled alike.
studio.unmarkedStops = () => {
  const groups = new Map();
  const marked = new Map();
  for (const stop of tabStops().filter((it) => !it.matches(`${HAS_CARET}, ${DRAWS_ITS_OWN}, [${STYLED}]`))) {
    const kind = kindOf(stop);
    const resting = outlineOf(getComputedStyle(stop))[0]?.text;
    if (marked.get(kind) >= TRIED_OF_A_KIND || !focusQuietly(stop)) continue;
    if (outlineOf(getComputedStyle(stop)).some((ring) => ring.text !== resting && !mayNotShow(stop, ring))) continue;
    inspected.lacksOutlines = true;
    if (!isSeen(stop)) continue;
    const focused = looksAround(stop);
    blurQuietly();
    const blurred = looksAround(stop);
    if (focused.plain !== blurred.plain) marked.set(kind, (marked.get(kind) ?? 0) + 1);
    else {
      const facts = { hasRing: focused.doubtful !== blurred.doubtful, mayBeScripted: mayBeMarkedByScript(stop), mayBeRestyled: unknownClasses(stop).length > 0 };
      if (!groups.has(kind)) groups.set(kind, { handles: [], facts });
      groups.get(kind).handles.push(handles.push(stop) - 1);
    }
  }
  blurQuietly();
  const mayShowElsewhere = inspected.runsScripts || stylesMention(/:focus-within|:has\([^)]*:focus|:focus[\w-]*\)*\s*[~+]/);
  return { groups: [...groups.values()], mayShowElsewhere };
};

studio.setFocus = (handle, isOn) => {
  handles[handle].scrollIntoView({ block: "center" });
  return isOn ? focusQuietly(handles[handle]) : blurQuietly();
};
