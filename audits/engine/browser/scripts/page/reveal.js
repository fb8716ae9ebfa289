// Shows what is hidden on load (dialogs, menus, tab panels), for a second pass.
const NEVER_SHOWN = "head, script, style, template, noscript, datalist, map, svg, select, audio, video, object, rp";
const PANEL_NAME = /modal|dialog|drawer|menu|collaps|offcanvas|panel|pane\b|popup|popover|overlay|dropdown|accordion/i;
const PANEL_ROLES = ["dialog", "alertdialog", "menu", "tabpanel", "listbox"];

// Each revealed element, with what it is and whether something plainly opens it.
let revealed = new Map();

const looksLikePanel = (element) =>
  PANEL_ROLES.includes(element.getAttribute("role")) ||
  PANEL_NAME.test(`${element.getAttribute("id")} ${element.getAttribute("class")}`);

// As an accordion's panel is, so that it can slide open.
function isCollapsed(element) {
  const { maxHeight, overflowY } = getComputedStyle(element);
  return inspected.isTemplate && maxHeight === "0px" && overflowY !== "visible";
}

function isHiddenUi(element) {
  if (!element.firstElementChild || element.matches(NEVER_SHOWN)) return false;
  if (element.matches("details:not([open])")) return true;
  if (element.getAttribute("aria-hidden") === "true" && looksLikePanel(element)) {
    if (element.querySelector(FOCUSABLE)) return true;
  }
  // Hidden text inside a control is an alternative label, not a piece of UI.
  if (element.parentElement.closest("a, button, label")) return false;
  const { display, visibility } = getComputedStyle(element);
  return display === "none" || isCollapsed(element) || (visibility !== "visible" && getComputedStyle(element.parentElement).visibility === "visible");
}

const hiddenUi = () => [...(document.body?.querySelectorAll("*") ?? [])].filter((it) => isHiddenUi(it) && !it.closest(NEVER_SHOWN));

function isToggled(element) {
  if (element.matches("dialog, details, [popover]") || looksLikePanel(element)) return true;
  const id = CSS.escape(element.getAttribute("id") ?? "");
  const openers = `[aria-controls~="${id}"], [href="#${id}"], [data-target="#${id}"], [data-bs-target="#${id}"]`;
  return Boolean(id && document.querySelector(openers));
}

// Returns the outermost elements that it showed.
function reveal() {
  const elements = hiddenUi();
  for (const element of elements) {
    const kind = element.matches("dialog, [role$=dialog]") ? "dialog" : element.localName === "details" ? "details" : "hidden";
    revealed.set(element, { kind, toggled: isToggled(element) });
    for (const name of ["hidden", "aria-hidden", "inert", "popover"]) element.removeAttribute(name);
    if (kind === "details") element.removeAttribute("name"); // or opening one would close the others
    if (element.matches("dialog, details")) element.setAttribute("open", "");
    const computed = getComputedStyle(element);
    if (computed.display === "none") inlineStyleOf(element)?.setProperty("display", "revert", "important");
    if (computed.visibility !== "visible") inlineStyleOf(element)?.setProperty("visibility", "visible", "important");
    if (isCollapsed(element)) inlineStyleOf(element)?.setProperty("max-height", "none", "important");
    if (computed.opacity === "0") inlineStyleOf(element)?.setProperty("opacity", "1", "important");
  }
  return elements.filter((element) => ![...lineage(element.parentElement)].some((it) => revealed.has(it)));
}

function revealedAround(element) {
  const around = [...lineage(element)].filter((it) => revealed.has(it)).map((it) => revealed.get(it));
  return around.length ? { hiddenIn: around[0].kind, toggled: around.every((it) => it.toggled) } : {};
}
