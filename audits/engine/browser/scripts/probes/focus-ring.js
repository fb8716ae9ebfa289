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

// Forced colours drop shadows and backgrounds, and with them any focus ring or control drawn by those alone.
PROBES.forcedColours = () => inspected.isPage && PROBES.focusRing();

const emptyControls = () =>
  deepAll("button, [role=button], [role=checkbox], [role=switch], [role=radio]").filter((it) => !it.firstElementChild && !it.textContent.trim());

// Outlines and text survive, unless the page has rules of its own for forced colours.
studio.mayLoseInForcedColours = () => inspected.lacksOutlines || emptyControls().length > 0 || stylesMention(/forced-colors/);

studio.lostInForcedColours = (unmarkedAnyway) => {
  const known = new Set(unmarkedAnyway.map((handle) => handles[handle]));
  const rings = studio.unmarkedStops().groups.map(([handle]) => handles[handle]).filter((it) => !known.has(it));
  const isBlank = (control) => {
    const styles = [null, "::before", "::after"].map((part) => getComputedStyle(control, part));
    const isDrawn = (style) => parseFloat(style.borderBottomWidth) || parseFloat(style.borderTopWidth) || style.backgroundImage.includes("url") || /"[^"]+"|url/.test(style.content) || style.forcedColorAdjust === "none";
    return isSeen(control) && !styles.some(isDrawn);
  };
  const controls = emptyControls().filter(isBlank);
  return [...rings.map((it) => sighted("lost-in-forced-colours", it, { what: "focus ring" })), ...controls.map((it) => sighted("lost-in-forced-colours", it, { what: "control" }))];
};
