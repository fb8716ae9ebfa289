studio.isConnected = (handle) => handles[handle].isConnected;
const shownDialogs = () => deepAll(OPEN_DIALOG).filter((it) => it.checkVisibility({ visibilityProperty: true }));

studio.dialogOpeners = () => {
  const opensDialog = (it) => it.ariaHasPopup === "dialog" || it.ariaControlsElements?.some((target) => target.matches("dialog, [role$=dialog]")) || /modal|dialog/i.test(`${it.id} ${it.getAttribute("onclick")} ${it.dataset.bsToggle ?? it.dataset.toggle}`);
  return shownDialogs().length ? [] : tabStops().filter((it) => isHarmless(it) && opensDialog(it)).slice(0, MOST_WIDGETS).map(handleFor);
};

studio.modalDialog = () => {
  const dialog = shownDialogs().find((it) => it.matches(":modal, [aria-modal=true]"));
  return dialog ? handleFor(dialog) : null;
};
