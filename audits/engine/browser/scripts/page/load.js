// Puts a file's content on the page.
const NAMESPACES = { svg: "http://www.w3.org/2000/svg", math: "http://www.w3.org/1998/Math/MathML" };
const HTML = "http://www.w3.org/1999/xhtml";

const ended = (target) =>
  new Promise((resolve) => ["load", "error"].forEach((type) => target.addEventListener(type, resolve, { once: true })));

// Changing the address is slow, and only relative URLs need it.
function moveTo(url, content) {
  if (location.href !== url && /<link|src|url\(|@import|poster|background=|<use|<image/i.test(content)) {
    history.replaceState(null, "", url);
  }
}

// Finished HTML goes through Chromium's own parser. document.open keeps this world, and axe with it.
studio.write = async (html, url) => {
  moveTo(url, html);
  document.open();
  const settled = new Set();
  let wake = () => {};
  for (const type of ["load", "error", "readystatechange"]) {
    document.addEventListener(type, (event) => (settled.add(event.target), wake()), true);
  }
  document.write(html);
  document.close();
  // A reopened document can call itself complete while its stylesheets are still on their way.
  const isLoading = () => document.readyState === "loading" || awaited().some((it) => !settled.has(it));
  while (isLoading()) await new Promise((resolve) => (wake = resolve));
};

const linkedSheets = () =>
  [...document.querySelectorAll("link[rel~=stylesheet i][href]:not([disabled])")].filter(
    (link) => link.getAttribute("href").trim() && URL.canParse(link.href) && /^(text\/css\b|$)/i.test(link.type.trim()),
  );

function awaited() {
  const importing = [...document.querySelectorAll("style")].filter(
    (style) => style instanceof HTMLStyleElement && [...(style.sheet?.cssRules ?? [])].some((rule) => rule.href),
  );
  return [...linkedSheets(), ...importing, ...[...document.images].filter((it) => !it.complete && it.loading !== "lazy")];
}

// A lowered template is built node by node: a parser would drop a lone <tr> and let <app-x/> swallow its sibling.
// In `sheets`, a number stands for that sheet of the template before, which stays loaded.
studio.build = async ([, htmlAttributes, [head, body]], sheets, isFresh, url) => {
  if (isFresh) await studio.write("<!doctype html>", url);
  await swapSheets(sheets, url);
  const root = document.documentElement;
  for (const child of [...document.head.childNodes]) if (!child.isSheet) child.remove();
  for (const [element, attributes] of [[root, htmlAttributes], [document.head, head[1]]]) {
    for (const name of element.getAttributeNames()) element.removeAttribute(name);
    setAttributes(element, attributes);
  }
  document.head.append(...head[2].map((node) => createNode(node, HTML)));
  document.body.replaceWith(createNode(body, HTML));
};

// To move a sheet would load it again, so the new ones are put around those that stay.
async function swapSheets(sheets, url) {
  const before = [...document.head.children].filter((it) => it.isSheet);
  for (const element of before) if (!sheets.includes(element.sheetNumber)) element.remove();
  moveTo(url, sheets.map((it) => it[2] ?? "").join());
  const loading = [];
  let previous = null;
  for (const [sheetNumber, sheet] of sheets.entries()) {
    const element = before[sheet] ?? createSheet(sheet);
    if (!element.isConnected) {
      if (previous) previous.after(element);
      else document.head.prepend(element);
      if (element.href || element.textContent.includes("@import")) loading.push(ended(element));
    }
    previous = Object.assign(element, { sheetNumber });
  }
  await Promise.all(loading);
}

function createSheet([href, media, text]) {
  return Object.assign(document.createElement(href ? "link" : "style"), href ? { rel: "stylesheet", href } : { textContent: text }, { media, isSheet: true });
}

function createNode(node, namespace) {
  if (typeof node === "string") return node;
  const [tag, attributes, children] = node;
  const own = NAMESPACES[tag] ?? namespace;
  const element = document.createElementNS(own, tag);
  setAttributes(element, attributes);
  const inner = tag.toLowerCase() === "foreignobject" ? HTML : own;
  // A field named "append" hides its form's method.
  for (const child of children) Element.prototype.append.call(element, createNode(child, inner));
  return element;
}

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

// Colours are judged as they end up, not halfway through a fade.
async function comeToRest() {
  document.documentElement.getBoundingClientRect();
  if (document.fonts.status === "loading") await document.fonts.ready;
  for (const animation of document.getAnimations()) {
    const end = animation.effect?.getComputedTiming().endTime; // a percentage, where scrolling drives it
    if (Number.isFinite(end?.value ?? end) && animation.playbackRate && animation.timeline?.currentTime != null) animation.finish();
  }
}
