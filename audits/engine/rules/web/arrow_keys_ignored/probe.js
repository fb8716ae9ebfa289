// The page's side of the probes that press real keys.
const ITEMS_BY_ROLE = { tablist: "tab", menu: "menuitem", menubar: "menuitem", listbox: "option", radiogroup: "radio", tree: "treeitem" };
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
