// What the source says about an element: see markup/evidence.py.
const writtenOf = (element) => inspected.evidence?.written[numberOf(element)] ?? {};
const updatesInPlace = () => Boolean(inspected.evidence?.updatesInPlace);

// By element, the code of each listener that a script attaches. Under "" if it shows the element or sets its text.
let scripted = new Map();

function applyEvidence() {
  scripted = new Map();
  for (const { selector, event, code } of inspected.evidence?.scripted ?? []) {
    for (const element of queried(selector)) scripted.set(element, { ...scripted.get(element), [event]: `${scripted.get(element)?.[event] ?? ""} ${code}` });
  }
  // A finished page's scripts have run, and the debugger has told of their listeners.
  if (!inspected.isTemplate) return;
  for (const [element, handlers] of scripted) {
    const isPressed = !element.matches(HEADING) && !element.querySelector(FOCUSABLE) && !element.closest(`[${OPAQUE}]:not(unknown-markup)`);
    const events = Object.keys(handlers).filter((event) => event && (event !== "click" || isPressed) && !listensTo(element, event));
    if (events.includes("click")) overheard.add(element);
    if (events.length) element.setAttribute(LISTENERS, [element.getAttribute(LISTENERS) ?? [], events].flat().join(" "));
  }
}

const handlerOf = (element, ...events) =>
  events.flatMap((it) => writtenOf(element).handlers?.[it] ?? element.getAttribute(`on${it}`) ?? scripted.get(element)?.[it] ?? []).join(" ");

// The source of the bound attributes whose names match.
const boundTo = (element, name) => Object.entries(writtenOf(element).bound ?? {}).flatMap(([it, code]) => (name.test(it) ? code : [])).join(" ");

// Code and class names as lower-case words: `isSaveError` is "is save error".
const wordsIn = (code) => code.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim();
const classesOf = (element) => element.getAttribute("class") ?? "";
const textOf = (element) => element.textContent.trim().replace(/\s+/g, " ");

const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading]";
const ancestorsOf = (element, most) => [...lineage(element)].slice(1, most + 1).filter((it) => !it.matches("html"));
// What a loop repeats: the element or the nearest around it.
const loopAround = (element) => [...lineage(element)].find((it) => writtenOf(it).repeats);
// The name of the component that it is or comes from.
const componentOf = (element) => (element.hasAttribute(OPAQUE) ? element.localName.replace(/^x-|^unknown-markup$/, "") : (writtenOf(element).component ?? ""));
const isInComponent = (element, name) => [...lineage(element)].some((it) => name.test(componentOf(it)));

const FUNCTION_WORDS = new Set("a an the of for to in on at by with and or is are be this that it your our my".split(" "));
// The first letters of each word that carries meaning, so that "ferry" and "ferries" agree.
const stemsIn = (text) => wordsIn(text).split(" ").filter((it) => it.length > 1 && !FUNCTION_WORDS.has(it)).map((it) => it.slice(0, 4));
const isEnglish = (element) => /^(en\b|$)/i.test(element.closest("[lang]")?.lang ?? "");
// The name of an image's file. A template's images are not loaded, so only its source tells.
const fileOf = (image) => wordsIn(/([^/]*?)(\.\w+)?([?#].*)?$/.exec(writtenOf(image).file ?? image.getAttribute("src")?.replace(/^data:.*/s, "") ?? "")[1]);
