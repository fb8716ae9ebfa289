defineRule("control-without-role", CLICKABLE, (element) => {
  const worksByKeys = isOwnControl(element) && isTabStop(element) && listensTo(element, ...KEY_EVENTS);
  return worksByKeys && element.matches(":is(div, span, a, i):not([role])") && !element.querySelector(FOCUSABLE) ? {} : null;
});
