const CONTROL = "a[href], button, [role=button], [role=link], [role=tab], [role=option], [role=menuitem]";
const STATES = ["current", "selected", "pressed", "expanded", "checked", "sort"];
const TOLD = STATES.map((it) => `[aria-${it}]`).join();
// Bootstrap's script keeps these up to date, and the routers' links set aria-current.
const MANAGED = "[data-toggle], [data-bs-toggle], [ariacurrentwhenactive], [popovertarget], [commandfor], :disabled";
const STATE_CLASS = /(^|\s)([\w-]+[-_])?(active|selected|current)(\s|$)/i;
const CHOSEN = /\b(active|selected|current|pressed|checked)\b/;
const OPEN = /\b(open(ed)?|expanded|collapsed)\b/;
const DISCLOSED = /\b(open(ed)?|expand(ed)?|collapsed?|show(n)?|visible|menu|dropdown|sidebar|sidenav|drawer|accordion|nav|navbar|panel|details)\b/;
const NEGATES = /([\w$.]+)\s*=\s*!\s*\1\b|\bset(\w+)\(\s*(?:\(?\w+\)?\s*=>\s*)?!|([\w$.]+)\.(?:set|update)\(\s*(?:\(?\w+\)?\s*=>\s*)?!/;

const isManaged = (control) => control.matches(MANAGED) || (componentOf(control) && !/^(Link|Button)$/.test(componentOf(control)));
// Links to panels of the same page, which a script is marked to turn into tabs.
const isEnhanced = (control) => control.matches("[href^='#']") && control.closest("[data-module], [data-controller]");
const tellsState = (element) => element.matches(TOLD) || boundTo(element, /aria-(current|selected|pressed|expanded|checked)/) || element.querySelector(`${TOLD}, input, .sr-only, .visually-hidden`);
const flippedBy = (control) => NEGATES.exec(handlerOf(control, "click"))?.slice(1).find(Boolean);
const mentions = (code, name) => ` ${wordsIn(code)} `.includes(` ${wordsIn(name.replace(/^this\.|\.value$/g, ""))} `);

// A name such as "Show" that becomes "Hide" tells the state. One that follows another value, such as the choice made, does not.
function nameVaries(control) {
  const choices = withParts(control).flatMap((it) => [(writtenOf(it).values ?? []).filter((code) => /\?[^.]/.test(code)), it !== control && hasWords(it) ? (writtenOf(it).shownIf ?? []) : []].flat());
  const flipped = flippedBy(control);
  return /\?/.test(boundTo(control, /aria-label/)) || choices.some((code) => !flipped || code === "else" || mentions(code, flipped));
}

const isLink = (control) => control.matches("a[href]:not([href='#'], [href=''], [href^=javascript], [role=button], [role=tab])");

// The control that an element is, or that it holds as a list's item does.
function controlOf(element) {
  if (element.matches(CONTROL)) return element;
  const first = element.firstElementChild;
  return first?.matches(CONTROL) && textOf(first) && (element.matches("li") || element.childElementCount === 1) ? first : null;
}

function stateFor(control, code) {
  if (control.matches("[role=tab], [role=option]")) return "selected";
  if (OPEN.test(code) && !CHOSEN.test(code)) return "expanded";
  return isLink(control) || control.closest("nav, .pagination") ? "current" : "pressed";
}

function byClass(element, control) {
  // A link's look is often on the one box that fills it.
  const box = element === control && control.childElementCount === 1 && control.firstElementChild.matches("div, li") ? control.firstElementChild : null;
  // Tailwind's `active:` and `peer-checked:` are no conditions of the template's.
  const source = (boundTo(element, /class/) || (box ? boundTo(box, /class/) : "")).replace(/[\w\]-]+:[\w[-]\S*/g, "");
  // In `state == 'open'`, the word is data.
  const code = wordsIn(source.replace(/==\s*(["']).*?\1/g, ""));
  const isCompared = /[^=!]===?[^=]/.test(source) && /\?|&&|\{/.test(source) && (isLink(control) ? /path|url|route|page/.test(code) : handlerOf(control, "click"));
  const isConditional = /\?|&&|[{[]|\bif\b|\(/.test(source) && (CHOSEN.test(code) || (OPEN.test(code) && !isLink(control)));
  // Whatever the class is called, it follows the value that a click flips.
  const flipped = !isLink(control) && flippedBy(control);
  const isFlipped = flipped && !DISCLOSED.test(wordsIn(flipped)) && mentions(code, flipped);
  if (element.hasAttribute("routerlinkactive") || isConditional || isCompared || isFlipped) return { attribute: stateFor(control, code), fault: "class" };
  if (!STATE_CLASS.test(classesOf(element)) || element.closest("[class*=carousel-item], [class*=slide]") || isEnhanced(control)) return null;
  const item = element.matches("li > :only-child") ? element.parentElement : element;
  const isPlain = (it) => controlOf(it) && ![it, controlOf(it)].some((part) => STATE_CLASS.test(classesOf(part)));
  const others = childrenOf(item.parentElement).filter((it) => it.localName === item.localName && isPlain(it));
  return others.length ? { attribute: stateFor(control, ""), fault: "class" } : null;
}

function hardCoded(control) {
  const state = ["expanded", "pressed", "checked", "selected"].find((it) => /^(true|false)$/.test(control.getAttribute(`aria-${it}`)) && !boundTo(control, new RegExp(it)));
  const isOneOfTwo = [control, ...ancestorsOf(control, 1)].some((it) => writtenOf(it).shownIf);
  const handler = handlerOf(control, "click");
  return state && updatesInPlace() && handler && !isOneOfTwo && !/aria/i.test(handler) ? { attribute: state, fault: "fixed" } : null;
}

function untoldToggle(control) {
  const handler = handlerOf(control, "click");
  if (!handler || /aria/i.test(handler)) return null;
  const flipped = flippedBy(control) ?? /\btoggle(?!Class)\w+|[\w$]+\)?\.(slideT|t)oggle(Class)?\([^)]*/i.exec(handler)?.[0];
  if (!flipped || !DISCLOSED.test(wordsIn(flipped)) || /password|modal|dialog/i.test(flipped) || /^(close|cancel|×)/i.test(control.ariaLabel ?? textOf(control))) return null;
  return { attribute: "expanded", fault: "untold" };
}

function judge(element) {
  const control = controlOf(element);
  if (!control || isManaged(control)) return null;
  const fixed = element === control && hardCoded(control);
  if (fixed || tellsState(element) || nameVaries(control)) return fixed;
  const failure = byClass(element, control) ?? (element === control && !isLink(control) ? untoldToggle(control) : null);
  return failure && { ...failure, related: [control] };
}

definePlainRule("state-not-exposed", `${CONTROL}, li, [class*=active], [class*=selected], [class*=current], [routerlinkactive]`, (element) => {
  const failure = judge(element);
  return failure && !(controlOf(element.parentElement) === element && judge(element.parentElement)) ? failure : null;
});
