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
  const endless = document.getAnimations().filter((it) => it.playState === "running" && it.effect?.getComputedTiming().endTime > LONGEST_MOTION_MS);
  const moving = [...endless.map((it) => it.effect.target), ...document.querySelectorAll("video")].find((it) => it?.checkVisibility(SHOWN) && keepsMoving(it));
  const canStop = () => [...document.querySelectorAll("button, [role=button], label")].some((it) => /pause|stop|motion|animation/.test(plainName(it)));
  return moving && !canStop() ? { undecided: true, related: [moving] } : null;
});
