const INFORMS = /\b(logo|wordmark|chart|graph|diagram|infographic|qr ?(code)?|captcha)\b/;
const SILENT_IMAGE = 'img:is([alt=""], [aria-hidden=true], [role=none], [role=presentation])';

function judgeCanvas(canvas) {
  const isNamed = canvas.closest("[role=img], [aria-label], [aria-labelledby], [aria-hidden=true], figure:has(figcaption)");
  if (isNamed || textOf(canvas) || canvas.matches("[role], [title]")) return null;
  return { isUnsure: !/chart|graph/i.test(`${canvas.getAttributeNames()} ${canvas.id} ${classesOf(canvas)} ${classesOf(canvas.parentElement)}`) };
}

definePlainRule("informative-image-hidden", `${SILENT_IMAGE}, canvas`, (image) => {
  if (!image.checkVisibility(SHOWN) || image.parentElement.closest("a[href], button, [aria-hidden=true]")) return null;
  if (image.matches("canvas")) return judgeCanvas(image);
  // Words beside it, or around it, may say the same.
  const isAlone = !ancestorsOf(image, 2).some((it) => it.innerText?.trim() || it.matches("[aria-label], [aria-labelledby]") || it.querySelector("img[alt]:not([alt=''], [aria-hidden], [role])"));
  return INFORMS.test(fileOf(image)) && isAlone && !image.matches("[title], [aria-label]") ? {} : null;
}, { includesHidden: true });
