// What lies behind a text, as far as the elements around it tell. A template's layout is not to be trusted.
const SOLID = 0.9;
const SAME_TONE = 1.2; // a contrast ratio
const READABLE = 4.5;

const isPainted = (element) => {
  const style = getComputedStyle(element);
  return style.backgroundImage !== "none" || colourOf(style.backgroundColor).alpha >= SOLID;
};

const canvasColour = () => {
  const scheme = getComputedStyle(document.documentElement).colorScheme;
  const isDark = /dark/.test(scheme) && (!/light/.test(scheme) || matchMedia("(prefers-color-scheme: dark)").matches);
  return colourOf(isDark ? "#121212" : "#fff");
};

function over(top, under, opacity = 1) {
  const alpha = top.alpha + under.alpha * (1 - top.alpha);
  const mixed = (name) => (alpha ? (top[name] * top.alpha + under[name] * under.alpha * (1 - top.alpha)) / alpha : 0);
  return new axe.commons.color.Color(mixed("red"), mixed("green"), mixed("blue"), alpha * opacity);
}

// What an element's background may be at any point: its colour under each stop of its gradients. Pictures are left out.
function fillsOf(style) {
  const gradients = style.backgroundImage.replace(/url\(".*?"\)/g, "").split("gradient(").slice(1);
  const stopsOf = (gradient) => [...new Set(gradient.match(/\b(rgba?|(ok)?l(ab|ch)|color)\([^()]*\)/g))].map(colourOf);
  return gradients.reduceRight((fills, it) => extremes(stopsOf(it).flatMap((stop) => fills.map((fill) => over(stop, fill))), (fill) => fill), [colourOf(style.backgroundColor)]);
}

// Keeps the darkest and the lightest, on white and on black, so that layers do not multiply them.
function extremes(items, colourIn) {
  const sortedOn = (base) => items.toSorted((a, b) => over(colourIn(a), base).getRelativeLuminance() - over(colourIn(b), base).getRelativeLuminance());
  return items.length < 3 ? items : [...new Set(["#fff", "#000"].map(colourOf).map(sortedOn).flatMap((it) => [it[0], it.at(-1)]))];
}

// The colours that an ink and what is behind it may have, through translucent layers and gradients, the faintest first.
function possibleColours(element, ink = colourOf(getComputedStyle(element).color)) {
  let [pairs, isPlain] = [[[ink, colourOf("transparent")]], true];
  for (const layer of lineage(element)) {
    const style = getComputedStyle(layer);
    isPlain &&= style.backgroundImage === "none" || pairs[0][1].alpha === 1;
    pairs = extremes(fillsOf(style).flatMap((fill) => pairs.map((pair) => pair.map((it) => over(it, fill, Number(style.opacity))))), (pair) => pair[1]);
  }
  const painted = pairs.map((pair) => pair.map((it) => over(it, canvasColour())));
  return painted.map(([text, behind]) => ({ text, behind, isPlain, ratio: contrastOf(text, behind) })).sort((a, b) => a.ratio - b.ratio);
}

// The one such pair. Null where an image or a gradient shows.
const flatColours = (element, ink) => possibleColours(element, ink).find((it) => it.isPlain) ?? null;

// Whether what is behind the element's content looks like the page's own background.
function isOnPageTone(element) {
  const [own, page] = [element, document.body].map((it) => flatColours(it)?.behind);
  return Boolean(own && page) && contrastOf(own, page) < SAME_TONE;
}

// "painted" by the files, by a "component" that cannot be seen into, or only assumed to be the "page".
function groundOf(element, fill) {
  const isPageFill = !fill.source || fill.source.matches("html, body");
  if (!fill.component) return isPageFill && !inspected.isPage && !element.closest(FILLED_BY_BROWSER)?.matches(":not(button)") ? "page" : "painted";
  // A library's cards and dialogs have the tone of its page.
  const around = [...lineage(fill.component)];
  const hidesFill = around.slice(0, fill.source ? around.indexOf(fill.source) : undefined).some((it) => it.hasAttribute(OPAQUE));
  return !hidesFill && isOnPageTone(fill.component) ? "page" : "component";
}

// What the other text on an assumed background says of it: that it "fits", or that the text was made for "another".
const neighboursOf = (holder) =>
  remembered(holder, "neighbours", () => {
    const isOwnPage = holder === document.body && holder.querySelector("h1, main");
    const texts = [...new Set([...textNodes(holder)].map((node) => node.parentElement))].filter((element) => {
      const between = [...lineage(element)].slice(0, [...lineage(element)].indexOf(holder));
      return !between.some((it) => isPainted(it) || libraryMark(it)) && (isOwnPage || between.some((it) => declares(it, "color")));
    });
    const ratios = texts.filter((it) => it.checkVisibility(SHOWN)).flatMap((it) => possibleColours(it).at(-1)?.ratio ?? []);
    return ratios.some((it) => it >= READABLE) ? "fits" : ratios.some((it) => it < SAME_TONE) ? "another" : null;
  });

// The elements that paint a background of another tone than the page's.
const otherGrounds = () => [...(document.body?.querySelectorAll(`[${NODE}]`) ?? [])].filter((it) => libraryMark(it) || (isPainted(it) && !isOnPageTone(it)));

// A dialog's backdrop covers the page only while that is open, and is never behind its text.
function isInOverlayAbove(other, element) {
  const layerOf = (inner) => [...lineage(inner)].find((it) => getComputedStyle(it).position === "fixed");
  const layer = layerOf(other);
  return Boolean(layer) && !layerOf(element) && getComputedStyle(layer).zIndex > 0;
}

// A banner or a photo may lie between a text and the background around it, without being its ancestor.
function liesOverAnother(element) {
  const ground = [...lineage(element)].find(isPainted) ?? document.body;
  const box = element.getBoundingClientRect();
  const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
  return [...ground.querySelectorAll("*")].some((other) => {
    if (other.contains(element) || element.contains(other)) return false;
    const { left, right, top, bottom } = boxOf(other);
    if (x <= left || x >= right || y <= top || y >= bottom) return false;
    const isUnder = element.compareDocumentPosition(other) === Node.DOCUMENT_POSITION_PRECEDING || getComputedStyle(other).zIndex < 0;
    return isUnder && !isInOverlayAbove(other, element) && (other.matches("img, video") || UNKNOWN.test(other.getAttribute("class")) || declares(other, ...FILL));
  });
}

// Whether something other than a background may paint behind the text: a pseudo-element, an inner shadow or a filter.
function isDecorated(element) {
  const paints = (style) => style.backgroundImage !== "none" || colourOf(style.backgroundColor).alpha > 0 || style.boxShadow !== "none" || parseFloat(style.borderTopWidth) > 4;
  const decorates = (layer) => {
    const [own, ...parts] = [null, "::before", "::after"].map((part) => getComputedStyle(layer, part));
    const hasInnerShadow = shadowsOf(own).some((it) => it.isInset && it.reach > 4);
    return hasInnerShadow || own.filter !== "none" || own.borderImageSource !== "none" || parts.some((it) => it.content !== "none" && paints(it));
  };
  return [...lineage(element)].some((layer) => rememberedByStyle(layer, "decorates", () => decorates(layer)));
}

// The box shadows that paint anything. Tailwind keeps clear and empty ones in every list.
function shadowsOf(style) {
  const shadows = [...style.boxShadow.matchAll(/([a-z-]+\([^)]*\))((?: \S+px){4})( inset)?/g)].map(([text, colour, lengths, inset]) => {
    const [x, y, blur, spread] = lengths.trim().split(" ").map(parseFloat);
    return { text, colour: colourOf(colour), isInset: Boolean(inset), reach: Math.max(Math.abs(x), Math.abs(y)) + blur + spread };
  });
  return shadows.filter((it) => it.colour.alpha > 0 && it.reach > 0);
}
