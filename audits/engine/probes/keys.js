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

// Null once focus has left the page. Scripts often move focus a moment after the key.
studio.focusAfter = async (milliseconds) => {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  const element = hasLeft ? null : focusedElement();
  hasLeft = false;
  return element && !exits.includes(element) ? { handle: handleFor(element), tag: element.localName, hasParts: element.matches(`${DRAWS_ITS_OWN}, input[type^=date], input[type=time], input[type=month], input[type=week]`) } : null;
};

studio.focus = (handle) => handles[handle].focus();
studio.holdsFocus = (handle) => [...lineage(focusedElement()?.assignedSlot ?? null), ...lineage(focusedElement())].includes(handles[handle]);
// False if nothing in it can be focused, as behind a modal dialog.
studio.focusWithin = (handle) => {
  const stop = [handles[handle], ...handles[handle].querySelectorAll(FOCUSABLE)].find(takesTab);
  stop?.focus();
  return Boolean(stop) && (!document.querySelector(":modal") || Boolean(stop.closest(":modal")));
};

// Pressing Enter here neither submits a form nor follows a link.
const isHarmless = (element) => element.matches("a[href^='#'], [role=button]:not(a[href], input, button), button, input[type=button]") && !(element.form && element.type !== "button");
// Called on an element that a script listens to. A wrapper that takes clicks for many things is not a control, and
// a click on a heading is a shortcut to the top or to its anchor.
studio.noteListeners = (element, events) => {
  const isControl = element.nodeType === Node.ELEMENT_NODE && !element.matches("h1, h2, h3, h4, h5, h6") && !element.querySelector(FOCUSABLE) && getComputedStyle(element).cursor === "pointer";
  const noted = events.filter((event) => event.startsWith("key") || isControl);
  overheard.add(element);
  if (noted.length) element.setAttribute?.(LISTENERS, noted.join(" "));
};
