studio.skipLink = () => {
  const link = tabStops().slice(0, SKIP_LINK_WITHIN).find((it) => it.matches("a[href^='#']") && /\b(skip|jump)\b/i.test(it.textContent));
  const target = link && fragmentOf(link) && document.getElementById(fragmentOf(link));
  const isWorthwhile = target && tabStops().some((it) => precedes(link, it) && precedes(it, target) && !it.contains(target));
  return isWorthwhile ? [handleFor(link), handleFor(target)] : null;
};

studio.isBefore = (handle, other) => precedes(handles[handle], handles[other]) && !handles[handle].contains(handles[other]);
studio.hasBypassAfter = (handle) => hasBypassAfter(handles[handle]);
