const ENTER = /\b(vk_|key_?)?enter\b|(=|case)\s*13\b/i;
const SPACE = /space|\b32\b|(["'`]) \1/i;

definePlainRule("space-key-ignored", "[role=button]:not(button, input, summary)", (element) => {
  const code = handlerOf(element, ...KEY_EVENTS);
  if (code) return ENTER.test(code) && !SPACE.test(code) ? {} : null;
  // A script finds the elements that it enhances by a data attribute.
  const mayBeEnhanced = [...lineage(element)].some((it) => listensTo(it, ...KEY_EVENTS)) || element.matches("[data-module], [data-controller]");
  if (!element.matches("a[href]") || mayBeEnhanced || componentOf(element)) return null;
  return { isLink: true };
});
