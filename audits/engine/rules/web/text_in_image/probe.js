// Finds lettering without reading it: on a plain ground, many marks of one height that stand side by side.
const MOST_PICTURES = 12;
const MOST_PIXELS = 200_000;
const LEAST_LETTERS = 4;
const LEAST_INK_DISTANCE = 100; // summed over red, green and blue
const EXEMPT = /logo|brand|wordmark|badge|screen ?shot|chart|graph|diagram|captcha/i;

const addressOf = (element) => element.currentSrc || element.src || element.data || element.href?.baseVal || /^url\("(.*?)"\)/.exec(getComputedStyle(element).backgroundImage)?.[1];

function pictures() {
  const painted = stylesMention(/url\(/) ? [...document.querySelectorAll("body, body *")].filter((it) => getComputedStyle(it).backgroundImage.startsWith("url(")) : [];
  return [...new Set([...document.querySelectorAll("img, input[type=image], object, svg image"), ...painted])]
    .filter((it) => it.getBoundingClientRect().width >= 40 && !(it.matches("img") && !it.naturalWidth) && addressOf(it) && isSeen(it))
    .filter((it) => !EXEMPT.test(`${addressOf(it).replace(/^data:.*/s, "").split("/").pop()} ${it.getAttribute("alt")} ${it.ariaLabel} ${classesOf(it)}`))
    .slice(0, MOST_PICTURES);
}

// By address. Pages share their pictures, and a warm page lasts for one audit.
const verdicts = new Map();

PROBES.pictures = () => !inspected.isTemplate && pictures().some((it) => verdicts.get(addressOf(it)) !== false);

// Null if it does not load, or if it comes from another site and may not be read.
async function pixelsOf(element) {
  try {
    const image = element.matches("img") ? element : Object.assign(new Image(), { src: addressOf(element) });
    await image.decode();
    const scale = Math.min(4, Math.sqrt(MOST_PIXELS / (image.naturalWidth * image.naturalHeight)));
    const [width, height] = [image.naturalWidth, image.naturalHeight].map((it) => Math.ceil(it * scale));
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    context.drawImage(image, 0, 0, width, height);
    return context.getImageData(0, 0, width, height);
  } catch {
    return null;
  }
}

// 1 for each pixel that differs clearly from the commonest colour. Null where no colour is common, as in a photograph.
function inkIn({ data }) {
  const counts = new Uint32Array(513);
  const binOf = (at) => (data[at + 3] < 128 ? 512 : ((data[at] >> 5) << 6) | ((data[at + 1] >> 5) << 3) | (data[at + 2] >> 5));
  for (let at = 0; at < data.length; at += 4) counts[binOf(at)]++;
  const ground = counts.indexOf(Math.max(...counts));
  if (counts[ground] < 0.35 * (data.length / 4)) return null;
  const [red, green, blue] = [ground >> 6, (ground >> 3) & 7, ground & 7].map((it) => it * 32 + 16);
  const distances = new Uint16Array(data.length / 4).map((_, pixel) => {
    const at = 4 * pixel;
    return data[at + 3] < 128 ? 0 : ground === 512 ? 765 : Math.abs(data[at] - red) + Math.abs(data[at + 1] - green) + Math.abs(data[at + 2] - blue);
  });
  // Halfway to the strongest ink, the blurred edges of small letters no longer join them.
  const least = Math.max(LEAST_INK_DISTANCE, distances.reduce((a, b) => Math.max(a, b)) / 2);
  return Uint8Array.from(distances.map((it) => it > least));
}

// Words over a photograph are nearly always white or black.
const inkNear = ({ data }, level) => new Uint8Array(data.length / 4).map((_, pixel) => data[4 * pixel + 3] >= 128 && [0, 1, 2].every((it) => Math.abs(data[4 * pixel + it] - level) < 40));

// The box and the area of each connected patch. It uses up `ink`.
function marksIn(ink, width) {
  const marks = [];
  for (let start = ink.indexOf(1); start >= 0; start = ink.indexOf(1, start)) {
    const mark = { left: width, right: 0, top: Math.floor(start / width), bottom: 0, area: 0 };
    ink[start] = 0;
    for (const pending = [start]; pending.length; mark.area++) {
      const pixel = pending.pop();
      const x = pixel % width;
      [mark.left, mark.right, mark.bottom] = [Math.min(mark.left, x), Math.max(mark.right, x), Math.max(mark.bottom, (pixel - x) / width)];
      for (const next of [x ? pixel - 1 : -1, x < width - 1 ? pixel + 1 : -1, pixel - width, pixel + width]) {
        if (ink[next]) pending.push(next), (ink[next] = 0);
      }
    }
    if (mark.bottom - mark.top >= 5) marks.push({ ...mark, height: mark.bottom - mark.top + 1 });
  }
  return marks.slice(0, 1000);
}

function isLettering(marks) {
  const follows = (a, b) => b.left > a.left && b.left - a.right < a.height && Math.abs(a.bottom - b.bottom) < 0.4 * a.height && b.height < 2 * a.height && a.height < 2 * b.height;
  const inner = marks.filter((mark) => marks.some((it) => follows(mark, it)) && marks.some((it) => follows(it, mark)));
  const letters = marks.filter((mark) => inner.some((it) => follows(mark, it) || follows(it, mark)));
  const areaOf = (all) => all.reduce((sum, it) => sum + it.area, 0);
  // A row of stars or of bars repeats one shape, or is solid.
  const shapes = new Set(letters.filter((it) => it.area < 0.8 * it.height * (it.right - it.left + 1)).map((it) => Math.round((30 * it.area) / it.height ** 2)));
  return letters.length >= LEAST_LETTERS && shapes.size >= 2 && areaOf(letters) > 0.35 * areaOf(marks);
}

async function showsText(element) {
  const pixels = await pixelsOf(element);
  const plain = pixels && inkIn(pixels);
  const inks = plain ? [plain] : pixels ? [inkNear(pixels, 255), inkNear(pixels, 0)] : [];
  return inks.some((ink) => isLettering(marksIn(ink, pixels.width)));
}

studio.picturesOfText = async () => {
  const all = pictures();
  for (const element of all) if (!verdicts.has(addressOf(element))) verdicts.set(addressOf(element), await showsText(element));
  return all.filter((it) => verdicts.get(addressOf(it))).map((it) => sighted("text-in-image", it, { undecided: true }));
};
