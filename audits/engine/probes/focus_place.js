// Follows the tab order on the screen: is each stop somewhere that a person can see, and in a sensible place?
const OPAQUE_ENOUGH = 0.9;
const STEPS_BACK = 2;
const REVEAL_MS = 200;
const ANY_FOCUS = /(?<!\\):focus[\w-]*/g;
const ONLY_PAINTS = /^(outline|border|background|text-decoration|box-shadow|z-index|cursor)|color$/;

PROBES.focusPlace = () =>
  stylesMention(/position:\s*(fixed|sticky|absolute)|transform|translate|opacity:\s*0[;}\s]|overflow|order:|-reverse|float:\s*right/) && document.querySelector(FOCUSABLE);

// The outermost element that keeps this one out of sight, once it has been scrolled to.
function hiderOf(element) {
  const box = element.getBoundingClientRect();
  const screen = { left: -scrollX, top: -scrollY, right: document.documentElement.scrollWidth, bottom: Infinity };
  const isAway = (it) => hasArea(it.getBoundingClientRect()) && !hasArea(overlapOf(it.getBoundingClientRect(), screen));
  const hides = (it) => {
    const style = getComputedStyle(it);
    const isShut = it !== element && /hidden|clip/.test(style.overflowY) && /block|flex|grid/.test(style.display) && !(it.clientHeight && it.clientWidth);
    return style.opacity === "0" || (isShut && !/absolute|fixed/.test(getComputedStyle(element).position)) || (isAway(element) && isAway(it));
  };
  return hasArea(box) ? [...lineage(element)].slice(0, -2).findLast(hides) : null;
}

const isSeen = (element) => element.checkVisibility(SHOWN) && hasArea(element.getBoundingClientRect()) && !hiderOf(element);

function coverOf(element) {
  const box = element.getBoundingClientRect();
  const points = [[box.left + 1, box.top + 1], [box.right - 1, box.top + 1], [box.left + 1, box.bottom - 1], [box.right - 1, box.bottom - 1]];
  const covers = points.map(([x, y]) => {
    const layers = [...lineage(document.elementFromPoint(x, y))].filter((it) => !it.contains(element));
    const isSolid = layers.some((it) => colourOf(getComputedStyle(it).backgroundColor).alpha >= OPAQUE_ENOUGH && it.checkVisibility(SHOWN));
    return isSolid && layers.find((it) => /fixed|sticky/.test(getComputedStyle(it).position));
  });
  // A dialog is meant to cover the page, and keeps focus to itself.
  return covers.every(Boolean) && !covers[0].matches("dialog, [role$=dialog], :has(dialog, [role$=dialog])") ? covers[0] : null;
}

// Without scripts, a cover is either on the page already or brought there by a rule for focus.
function mayBeCovered() {
  const moving = rulesUnder(ANY_FOCUS).filter((rule) => [...rule.style].some((name) => !ONLY_PAINTS.test(name)));
  const moved = [...selectedUnder(ANY_FOCUS, moving), ...moving.flatMap((rule) => queried(rule.selectorText))];
  const isCover = (element) => /fixed|sticky/.test(getComputedStyle(element).position) && element.checkVisibility();
  return moved.some((it) => !ancestorsOf(it, Infinity).some(isUndisplayed)) || [...document.querySelectorAll("*")].some(isCover);
}

function runsBackwards(stops) {
  const found = new Set();
  let steps = 0;
  for (const [at, stop] of stops.slice(1).entries()) {
    const [from, to] = [stops[at], stop].map((it) => it.getBoundingClientRect());
    const isInRow = Math.abs(from.top - to.top) < from.height / 2;
    const isBack = getComputedStyle(stop).direction === "rtl" ? to.left >= from.right : to.right <= from.left;
    steps = (isInRow ? isBack : to.bottom <= from.top && Math.abs(to.left - from.left) < 2) && !stop.tabIndex ? steps + 1 : 0;
    if (steps === STEPS_BACK) found.add([...lineage(stop)].find((it) => it.contains(stops[at - 1])));
  }
  return [...found].filter(Boolean);
}

// A script may show a section once it has been scrolled to, or once focus is in it.
async function staysHidden([hider, stop]) {
  if (!inspected.runsScripts) return true;
  stop.focus({ focusVisible: true });
  stop.scrollIntoView({ block: "center" });
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, REVEAL_MS)));
  await comeToRest();
  return hiderOf(stop) === hider;
}

studio.focusPlace = async () => {
  // A hidden checkbox or file field has its label stand in for it, and an empty stop only passes focus on.
  const stops = tabStops().filter((it) => !it.matches("input, area, div:empty, span:empty") || isSeen(it)).filter((it) => !it.closest("[aria-hidden=true]"));
  const backwards = runsBackwards(stops.filter(isSeen));
  const [hiders, covers] = [new Map(), new Map()];
  const hasCovers = stylesMention(/position:\s*(fixed|sticky)/) && (inspected.runsScripts || mayBeCovered());
  for (const stop of hasCovers ? [...stops, ...stops.toReversed()] : stops.filter((it) => !isSeen(it))) {
    stop.focus({ focusVisible: true });
    finishTransitions();
    const hider = focusedElement() === stop && hiderOf(stop);
    const cover = focusedElement() === stop && !hider && hasCovers && coverOf(stop);
    if (hider) hiders.set(hider, stop);
    if (cover && !covers.has(cover)) covers.set(cover, stop);
  }
  for (const entry of hiders) if (!(await staysHidden(entry))) hiders.delete(entry[0]);
  blurQuietly();
  scrollTo(0, 0);
  return [
    ...[...hiders.keys()].map((it) => sighted("focus-on-hidden", it)),
    ...[...covers].map(([cover, stop]) => sighted("focus-covered", cover, { related: [stop] })),
    ...backwards.map((it) => sighted("focus-order", it, { undecided: true })),
  ];
};
