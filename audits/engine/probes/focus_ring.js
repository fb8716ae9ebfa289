// Focuses each tab stop and sees whether anything shows it (ACT oj04fd).
const INDICATORS = [
  "outlineStyle", "outlineColor", "boxShadow", "backgroundColor", "backgroundImage", "backgroundPosition", "backgroundSize", "color", "border",
  "borderBottom", "borderLeft", "borderTop", "textDecoration", "fontWeight", "transform", "scale", "opacity", "filter", "fill", "stroke", "content", "width", "visibility",
];
const HAS_CARET = `:is(${BOXED_FIELD}):not(select), [contenteditable], input[type^=date], input[type=time]`;
const DRAWS_ITS_OWN = "iframe, video, audio, embed, object, area";
const TRIED_OF_A_KIND = 3;

PROBES.focusRing = () => stylesMention(/outline[a-z-]*:\s*[^;}]*(none|\b0|transparent)|all:\s*(unset|initial)/) && document.querySelector(FOCUSABLE);

function hasOutline(element) {
  const style = getComputedStyle(element);
  return style.outlineStyle !== "none" && (style.outlineStyle === "auto" || parseFloat(style.outlineWidth) > 0) && colourOf(style.outlineColor).alpha > 0;
}

function looksAround(element) {
  const near = [...[...lineage(element)].slice(0, 4), element.nextElementSibling, ...(element.labels ?? []), ...[...element.querySelectorAll("*")].slice(0, 10)];
  const styles = near.filter(Boolean).flatMap((it) => [null, "::before", "::after"].map((part) => getComputedStyle(it, part)));
  const isDrawn = (style, name) => !name.startsWith("outline") || (style.outlineStyle !== "none" && parseFloat(style.outlineWidth) && colourOf(style.outlineColor).alpha);
  return styles.map((style) => INDICATORS.map((name) => (isDrawn(style, name) ? style[name] : "")).join()).join();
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

// The tab stops that focus changes nothing near, by handle, in groups that are styled alike.
studio.unmarkedStops = () => {
  const groups = new Map();
  const marked = new Map();
  for (const stop of tabStops().filter((it) => !it.matches(`${HAS_CARET}, ${DRAWS_ITS_OWN}`))) {
    const kind = kindOf(stop);
    if (marked.get(kind) >= TRIED_OF_A_KIND || !focusQuietly(stop) || hasOutline(stop)) continue;
    inspected.lacksOutlines = true;
    if (!isSeen(stop)) continue;
    const focused = looksAround(stop);
    blurQuietly();
    if (focused === looksAround(stop)) groups.set(kind, [...(groups.get(kind) ?? []), handles.push(stop) - 1]);
    else marked.set(kind, (marked.get(kind) ?? 0) + 1);
  }
  blurQuietly();
  const mayShowElsewhere = inspected.runsScripts || stylesMention(/:focus-within|:has\([^)]*:focus|:focus[\w-]*\s*[~+]/);
  return { groups: [...groups.values()], mayShowElsewhere };
};

studio.setFocus = (handle, isOn) => {
  handles[handle].scrollIntoView({ block: "center" });
  return isOn ? focusQuietly(handles[handle]) : blurQuietly();
};
