// Words that a tool or a starter project left behind, and those that say only what kind of picture it is.
const FILE_NAME = /^[\w %()./-]+\.(png|jpe?g|gif|svg|webp|avif|bmp|tiff?)$|^(img|dsc|dscn|pxl|image|screenshot)[ _-]?\d{3,}[\w .-]*$/i;
const NAME_IN_CODE = /^[a-z\d]+(_[a-z\d]+)+$|^[a-z][a-z\d-]*(-(icon|img|image|pic)|Icon|Img|Image)$/;
const SAYS_NOTHING = /^(an? |the )?(image|img|picture|pic|photo|graphic|icon|alt|alt text|image description|untitled|placeholder|thumbnail|banner|spacer|card image( cap)?|(first|second|third) slide|\.{3}|…)([ _-]?\d{1,2})?$/i;
const ONLY_ITS_KIND = /^(logo|user|avatar|profile|product|brand|cover)( (image|img|picture|photo|icon))?$/i;
// What an icon looks like, or what its set calls it. On a control, the name has to say what that does.
const ONLY_ITS_SHAPE = /^((chevron|arrow|caret|angle)s?([ _-]?(up|down|left|right))?|(up|down|left|right)[ _-]?(chevron|arrow)|hamburger|bars|(three[ _-])?dots|ellipsis|cross|times|pencil|gear|cog|eye|magnif\w+( glass)?)([ _-]?(icon|img|image))?$/i;
const ITEMS_PICTURE = /(?<!assets|icons|images|static)\??\.\w*(image|img|photo|picture|pic|thumb|poster|cover|src)/i;

// The picture is another for each item, and the alt is the same for all. "Avatar" is true of each.
function ignoresItsItem(image, alt) {
  const { fixed, fileCode = "" } = writtenOf(image);
  if (!alt || !fixed?.includes("alt") || !ITEMS_PICTURE.test(fileCode) || /["'`]/.test(fileCode) || /avatar|profile|user|author|preview/i.test(alt)) return false;
  const item = /([\w$]+)\??\./.exec(fileCode)?.[1];
  const hasName = (it) => writtenOf(it).values?.some((code) => code.includes(item) && /name|title/i.test(code));
  return Boolean(loopAround(image)) || withParts(ancestorsOf(image, 3).at(-1)).some(hasName);
}

// "Acme logo" on globex-logo.png.
function namesAnother(image, alt) {
  const [said, shown] = [wordsIn(alt), fileOf(image)].map((it) => /^([\p{L}\d]{3,}) logo$/u.exec(it)?.[1]);
  const isGeneral = /^(site|main|app|header|footer|company|brand|white|dark|light|small|full|new|auth|our|the)$|^zq/;
  return said && shown && ![said, shown].some((it) => isGeneral.test(it)) && !said.includes(shown) && !shown.includes(said);
}

definePlainRule("alt-says-nothing", "img[alt], area[alt], :is([role=img], canvas)[aria-label], input[type=image][alt], :is(svg[role=img], a svg, button svg):has(> title)", (image) => {
  const alt = (image.ariaLabel ?? image.alt ?? image.querySelector("title").textContent).trim();
  if (alt && image.previousElementSibling?.getAttribute("alt") === alt) return null; // a row of like pictures is one finding
  const isFiller = FILE_NAME.test(alt) || (NAME_IN_CODE.test(alt) && !UNKNOWN.test(alt)) || SAYS_NOTHING.test(alt);
  // An icon's title beside a control's words is only noise.
  if ((isFiller && !image.matches("svg:not([role=img])")) || ignoresItsItem(image, alt)) return { alt };
  // Where the image is all that a control holds, its alt has to say where that leads.
  const control = image.closest("a[href], button");
  const isItsName = control && textOf(control) === textOf(image) && !control.matches("[aria-label], [aria-labelledby], [title]");
  if (isItsName && (isFiller || ONLY_ITS_KIND.test(alt) || ONLY_ITS_SHAPE.test(alt))) return { alt };
  return namesAnother(image, alt) ? { alt, undecided: true } : null;
});
