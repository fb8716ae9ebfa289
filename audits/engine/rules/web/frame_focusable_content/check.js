// From inside, a frame cannot tell that it is inert, or behind a modal dialog.
RULES["frame-focusable-content"].excusesFrame = (frame) =>
  [...lineage(frame)].some((it) => it.inert) || (document.querySelector(":modal") && !frame.closest(":modal"));
