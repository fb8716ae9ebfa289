// What the browser draws by default is exempt, so only declared colours are judged.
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
