// The page's side of the probes that press real keys.
const ITEMS_BY_ROLE = { tablist: "tab", menu: "menuitem", menubar: "menuitem", listbox: "option", radiogroup: "radio", tree: "treeitem" };
const OPEN_DIALOG = "dialog[open], [role=dialog], [role=alertdialog]";
const MOST_WIDGETS = 8;
let exits = [];
let hasLeft = false;

PROBES.keys = () => inspected.runsScripts && document.querySelector("script, [onblur], [onfocus], [onkeydown], [onfocusout]");

const handleFor = (element) => (handles.includes(element) ? handles.indexOf(element) : handles.push(element) - 1);

// A stop before the page and one after it stand for the browser's own controls.
studio.addExits = () => {
  exits = [0, 1].map(() => Object.assign(document.createElement("span"), { tabIndex: 0, style: "position: fixed" }));
  document.body.prepend(exits[0]);
  document.body.append(exits[1]);
  exits[0].focus();
  // No script can take focus back from the browser's controls.
  for (const exit of exits) exit.onfocus = () => (hasLeft = true);
};

studio.removeExits = () => exits.forEach((it) => it.remove());

// Watches a run of Tab presses that nobody waits between. Each should move focus once, to somewhere new.
let dash = null;

studio.beginDash = () => {
  dash = { seen: new Set(), isDue: false, isCalm: true, watching: new AbortController() };
  const options = { capture: true, signal: dash.watching.signal };
  addEventListener("keydown", (event) => (hasLeft ? event.preventDefault() : (dash.isDue = true)), options);
  addEventListener("focusin", () => {
    dash.isCalm &&= dash.isDue && !dash.seen.has(focusedElement());
    dash.seen.add(focusedElement());
    dash.isDue = false;
  }, options);
};

studio.countStops = () => tabStops().length;

// Whether focus went through the page with no script taking it back.
studio.endDash = async (milliseconds) => {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  dash.watching.abort();
  hasLeft = false;
  return dash.isCalm && (focusedElement() === exits[1] || dash.seen.size >= MOST_TAB_STOPS);
};

// Null once focus has left the page. Scripts often move focus a moment after the key.
studio.focusAfter = async (milliseconds) => {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  const element = hasLeft ? null : focusedElement();
  hasLeft = false;
  return element && !exits.includes(element) ? { handle: handleFor(element), tag: element.localName, hasParts: element.matches(`${DRAWS_ITS_OWN}, input[type^=date], input[type=time], input[type=month], input[type=week]`) } : null;
};

studio.isConnected = (handle) => handles[handle].isConnected;
studio.focus = (handle) => handles[handle].focus();
studio.holdsFocus = (handle) => [...lineage(focusedElement()?.assignedSlot ?? null), ...lineage(focusedElement())].includes(handles[handle]);
studio.pageText = () => document.body.innerText.slice(0, 100_000).toWellFormed();

// False if nothing in it can be focused, as behind a modal dialog.
studio.focusWithin = (handle) => {
  const stop = [handles[handle], ...handles[handle].querySelectorAll(FOCUSABLE)].find(takesTab);
  stop?.focus();
  return Boolean(stop) && (!document.querySelector(":modal") || Boolean(stop.closest(":modal")));
};

// Pressing Enter here neither submits a form nor follows a link.
const isHarmless = (element) => element.matches("a[href^='#'], [role=button]:not(a[href], input, button), button, input[type=button]") && !(element.form && element.type !== "button");
studio.leadsAway = (handle) => Boolean(handles[handle].matches("a[href], [type=submit], form button") && handles[handle].closest(OPEN_DIALOG));
studio.isHarmless = (handle) => isHarmless(handles[handle]);

// Widgets whose items Tab does not reach one by one, so that only the arrow keys lead to them.
studio.rovingWidgets = () =>
  deepAll(Object.keys(ITEMS_BY_ROLE).map((role) => `[role=${role}]`).join())
    .filter((widget) => {
      const items = [...widget.querySelectorAll(`[role^=${ITEMS_BY_ROLE[widget.role]}]:not([role=tabpanel], [aria-disabled=true], :disabled)`)].filter(isSeen);
      return items.length > 1 && items.some((it) => !takesTab(it) && !it.querySelector(FOCUSABLE)) && [widget, ...items].some(takesTab);
    })
    .slice(0, MOST_WIDGETS)
    .map(handleFor);

studio.widgetState = (handle) => `${handleFor(focusedElement())} ${handles[handle].outerHTML}`.toWellFormed();

studio.skipLink = () => {
  const link = tabStops().slice(0, SKIP_LINK_WITHIN).find((it) => it.matches("a[href^='#']") && /\b(skip|jump)\b/i.test(it.textContent));
  const target = link && fragmentOf(link) && document.getElementById(fragmentOf(link));
  const isWorthwhile = target && tabStops().some((it) => precedes(link, it) && precedes(it, target) && !it.contains(target));
  return isWorthwhile ? [handleFor(link), handleFor(target)] : null;
};

studio.isBefore = (handle, other) => precedes(handles[handle], handles[other]) && !handles[handle].contains(handles[other]);

const shownDialogs = () => deepAll(OPEN_DIALOG).filter((it) => it.checkVisibility({ visibilityProperty: true }));

studio.dialogOpeners = () => {
  const opensDialog = (it) => it.ariaHasPopup === "dialog" || it.ariaControlsElements?.some((target) => target.matches("dialog, [role$=dialog]")) || /modal|dialog/i.test(`${it.id} ${it.getAttribute("onclick")} ${it.dataset.bsToggle ?? it.dataset.toggle}`);
  return shownDialogs().length ? [] : tabStops().filter((it) => isHarmless(it) && opensDialog(it)).slice(0, MOST_WIDGETS).map(handleFor);
};

studio.modalDialog = () => {
  const dialog = shownDialogs().find((it) => it.matches(":modal, [aria-modal=true]"));
  return dialog ? handleFor(dialog) : null;
};

let changes = null;

studio.watchPage = () => {
  focusedElement()?.blur();
  changes?.observer.disconnect();
  changes = { count: 0, observer: new MutationObserver(() => changes.count++) };
  changes.observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
};

studio.pageChanged = async () => (await studio.focusAfter(0)) !== null || changes.count > 0;
studio.bodyHandle = () => handleFor(document.body);

// Called on an element that a script listens to. A wrapper that takes clicks for many things is not a control, and
// a click on a heading is a shortcut to the top or to its anchor.
studio.noteListeners = (element, events) => {
  const isControl = element.nodeType === Node.ELEMENT_NODE && !element.matches("h1, h2, h3, h4, h5, h6") && !element.querySelector(FOCUSABLE) && getComputedStyle(element).cursor === "pointer";
  const noted = events.filter((event) => event.startsWith("key") || isControl);
  overheard.add(element);
  if (noted.length) element.setAttribute?.(LISTENERS, noted.join(" "));
};
