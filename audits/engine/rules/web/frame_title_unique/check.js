// axe compares only `title`. This compares names, and accepts two frames that show the same thing (ACT 4b1c6c).
const nameOf = (frame) => wordsIn(frame.ariaLabelledByElements?.map(textOf).join(" ") || frame.ariaLabel || frame.title);
const contentOf = (frame) => frame.contentDocument?.body?.innerText.trim() || frame.srcdoc || frame.src;
const isExposed = (frame) => frame.checkVisibility() && !frame.closest("[aria-hidden=true]") && !frame.matches("[role=none], [role=presentation]");

definePlainRule("frame-title-unique", "iframe, frame", (frame) => {
  const frames = window === top ? documentsFrom(document).flatMap(framesIn).filter(isExposed) : [];
  const isTwin = (it) => it !== frame && nameOf(it) === nameOf(frame) && (inspected.isTemplate || contentOf(it) !== contentOf(frame));
  const twin = nameOf(frame) && frames.includes(frame) && frames.find((it, at) => isTwin(it) && (it.ownerDocument !== document || at < frames.indexOf(frame)));
  return twin ? {} : null;
});
