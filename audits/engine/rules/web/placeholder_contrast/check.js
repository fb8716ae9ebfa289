// What the browser draws by default is exempt, so only declared colours are judged.
defineRule("placeholder-contrast", "[placeholder]:placeholder-shown:enabled", (field) => {
  if (!stylesMention(/::placeholder[^{}]*\{[^}]*(color|opacity)/) || !field.placeholder.trim()) return null;
  const style = getComputedStyle(field, "::placeholder");
  const colour = colourOf(style.color);
  colour.alpha *= Number(style.opacity);
  // A floating label hides the placeholder on purpose.
  if (!colour.alpha || (style.color === "rgb(117, 117, 117)" && colour.alpha === 1) || !field.checkVisibility(SHOWN)) return null;
  const flat = !liesOverAnother(field) && flatColours(field, colour);
  return flat && flat.ratio < 4.5 ? { contrastRatio: flat.ratio, expectedContrastRatio: "4.5:1", fgColor: flat.text.toHexString(), bgColor: flat.behind.toHexString() } : null;
});
