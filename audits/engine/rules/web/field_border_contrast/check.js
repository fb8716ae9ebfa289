// What the browser draws by default is exempt, so only declared colours are judged.
const SIDES = ["Top", "Right", "Bottom", "Left"];

defineRule("field-border-contrast", `:is(${BOXED_FIELD}):enabled:not([readonly])`, (field) => {
  const style = getComputedStyle(field);
  const drawn = SIDES.filter((side) => parseFloat(style[`border${side}Width`]) && colourOf(style[`border${side}Color`]).alpha);
  // With no border of its own, a wrapper, a shadow or an icon may mark the field.
  if (!drawn.length || style.boxShadow !== "none" || style.backgroundImage !== "none" || field.localName === "select") return null;
  const behind = declares(field, "border-bottom-color", "border-color", "border-bottom", "border") && colourBehind(field.parentElement);
  if (!behind) return null;
  const edges = [style.backgroundColor, ...drawn.map((side) => style[`border${side}Color`])].map(colourOf);
  const ratio = Math.max(...edges.map((colour) => contrastOf(colour, behind)));
  // 1.4.11 asks for no boundary where text in the field shows that it is there.
  return ratio < 3 ? { ratio, meetsCriterion: Boolean(field.placeholder.trim()) } : null;
});
