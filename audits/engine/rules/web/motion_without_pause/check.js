// Movement that goes on for more than five seconds needs a way to stop it. A spinner stands for waiting, and does not.
const LONGEST_MOTION_MS = 5000;
const LARGEST_SPINNER = 64;
const WAITING = /spin|load|progress|skeleton|shimmer|placeholder|pulse|busy/i;

function keepsMoving(element) {
  if (element.localName === "video") return element.autoplay && element.loop && !element.controls;
  const { width, height } = element.getBoundingClientRect();
  const names = [...lineage(element)].slice(0, 3).map((it) => `${it.getAttribute("class")} ${it.getAttribute("role")}`);
  return Math.max(width, height) > LARGEST_SPINNER && !WAITING.test(`${names} ${getComputedStyle(element).animationName}`);
}

defineRule("motion-without-pause", "html", () => {
  // In a template, a class that animates may be there only for a moment.
  const endless = (inspected.isTemplate ? [] : document.getAnimations()).filter((it) => it.playState === "running" && it.effect?.getComputedTiming().endTime > LONGEST_MOTION_MS);
  const moving = [...endless.map((it) => it.effect.target), ...document.querySelectorAll("video")].find((it) => it?.checkVisibility(SHOWN) && keepsMoving(it));
  return moving && !hasPauseControl() ? { undecided: true, related: [moving] } : null;
});
