// What the browser draws by default is exempt, so only declared colours are judged.
const BOXED_FIELD = "textarea, select, input:is(:not([type]), [type=text], [type=email], [type=password], [type=search], [type=tel], [type=url], [type=number])";
const SIDES = ["Top", "Right", "Bottom", "Left"];

defineRule("placeholder-contrast", "[placeholder]:placeholder-shown:enabled", (field) => {
  const style = getComputedStyle(field, "::placeholder");
  const behind = stylesMention(/::placeholder[^{}]*\{[^}]*(color|opacity)/) && field.placeholder.trim() && colourBehind(field);
  const colour = colourOf(style.color);
  colour.alpha *= Number(style.opacity);
  // A floating label hides the placeholder on purpose.
  if (!behind || !colour.alpha || (style.color === "rgb(117, 117, 117)" && colour.alpha === 1)) return null;
  const ratio = contrastOf(colour, behind);
  return ratio < 4.5 ? { contrastRatio: ratio, expectedContrastRatio: "4.5:1", fgColor: colour.toHexString(), bgColor: behind.toHexString() } : null;
});

defineRule("field-border-contrast", `:is(${BOXED_FIELD}):enabled:not([readonly])`, (field) => {
  const style = getComputedStyle(field);
  const drawn = SIDES.filter((side) => parseFloat(style[`border${side}Width`]) && colourOf(style[`border${side}Color`]).alpha);
  // With no border of its own, a wrapper, a shadow or an icon may mark the field.
  if (!drawn.length || style.boxShadow !== "none" || style.backgroundImage !== "none" || field.localName === "select") return null;
  const behind = declares(field, "border-bottom-color", "border-color", "border-bottom", "border") && colourBehind(field.parentElement);
  if (!behind) return null;
  const edges = [style.backgroundColor, ...drawn.map((side) => style[`border${side}Color`])].map(colourOf);
  const ratio = Math.max(...edges.map((colour) => contrastOf(colour, behind)));
  return ratio < 3 ? { ratio } : null;
});
