// Words that a tool or a starter project left behind, and those that say only what kind of picture it is.
const FILE_NAME = /^[\w %()./-]+\.(png|jpe?g|gif|svg|webp|avif|bmp|tiff?)$|^(img|dsc|dscn|pxl|image|screenshot)[ _-]?\d{3,}[\w .-]*$/i;
const SAYS_NOTHING = /^(an? |the )?(image|img|picture|pic|photo|graphic|icon|alt|alt text|image description|untitled|placeholder|thumbnail|banner|spacer|card image( cap)?|(first|second|third) slide|\.{3}|…)([ _-]?\d{1,2})?$/i;
const ONLY_ITS_KIND = /^(logo|user|avatar|profile|product|brand|cover)( (image|img|picture|photo|icon))?$/i;

// "Acme logo" on globex-logo.png.
function namesAnother(image, alt) {
  const [said, shown] = [wordsIn(alt), fileOf(image)].map((it) => /^([\p{L}\d]{3,}) logo$/u.exec(it)?.[1]);
  const isGeneral = /^(site|main|app|header|footer|company|brand|white|dark|light|small|full|new|auth|our|the)$|^zq/;
  return said && shown && ![said, shown].some((it) => isGeneral.test(it)) && !said.includes(shown) && !shown.includes(said);
}

definePlainRule("alt-says-nothing", "img[alt], [role=img][aria-label], input[type=image][alt]", (image) => {
  const alt = (image.ariaLabel ?? image.alt).trim();
  if (FILE_NAME.test(alt) || SAYS_NOTHING.test(alt)) return { alt };
  // Where the image is all that a control holds, its alt has to say where that leads.
  const control = image.closest("a[href], button");
  if (ONLY_ITS_KIND.test(alt) && control && !textOf(control) && !control.matches("[aria-label], [aria-labelledby], [title]")) return { alt };
  return namesAnother(image, alt) ? { alt, undecided: true } : null;
});
