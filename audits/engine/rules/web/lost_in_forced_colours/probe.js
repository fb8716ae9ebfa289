// Forced colours drop shadows and backgrounds, and with them any focus ring or control drawn by those alone.
PROBES.forcedColours = () => inspected.isPage && PROBES.focusRing();

const emptyControls = () =>
  deepAll("button, [role=button], [role=checkbox], [role=switch], [role=radio]").filter((it) => !it.firstElementChild && !it.textContent.trim());

// Outlines and text survive, unless the page has rules of its own for forced colours.
studio.mayLoseInForcedColours = () => inspected.lacksOutlines || emptyControls().length > 0 || stylesMention(/forced-colors/);

studio.lostInForcedColours = (unmarkedAnyway) => {
  const known = new Set(unmarkedAnyway.map((handle) => handles[handle]));
  const rings = studio.unmarkedStops().groups.filter((it) => !it.facts.hasRing).map((it) => handles[it.handles[0]]).filter((it) => !known.has(it));
  const isBlank = (control) => {
    const styles = [null, "::before", "::after"].map((part) => getComputedStyle(control, part));
    const isDrawn = (style) => parseFloat(style.borderBottomWidth) || parseFloat(style.borderTopWidth) || style.backgroundImage.includes("url") || /"[^"]+"|url/.test(style.content) || style.forcedColorAdjust === "none";
    // An icon that is cut out of a system colour, which is kept.
    const isCutOut = (style) => style.maskImage.includes("url") && contrastOf(colourOf(style.backgroundColor), canvasColour()) > 2;
    return isSeen(control) && !styles.some((it) => isDrawn(it) || isCutOut(it));
  };
  const controls = emptyControls().filter(isBlank);
  return [...rings.map((it) => sighted("lost-in-forced-colours", it, { what: "focus ring" })), ...controls.map((it) => sighted("lost-in-forced-colours", it, { what: "control" }))];
};
