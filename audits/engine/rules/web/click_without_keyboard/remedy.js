// What a browser gives a button, and the value that a div or a span has in its place.
const BUTTON_LOOK = {
  "background": "none", "border": "0", "padding": "0", "margin": "0", "font": "inherit", "color": "inherit",
  "text-align": "inherit", "letter-spacing": "inherit", "text-transform": "inherit",
};

// The declarations by which a button in this element's place looks as it does. Null if that cannot be promised.
function buttonResets(element) {
  const selectors = allSheetFacts().flatMap((facts) => facts.rules.map((rule) => rule.selectorText));
  if (hasUnresolvedClass(element) || selectors.some((it) => /(^|[\s,>+~(])button\b/.test(it))) return null;
  if (rulesOn(element).some((rule) => /(^|[\s,>+~(])(div|span|a)\b|-of-type|\[role|\[tabindex/.test(rule.selectorText))) return null;
  // An inline declaration would beat the rule for a hover or an active state.
  const names = [...element.classList].map((name) => `.${CSS.escape(name)}`).concat(element.id ? `#${CSS.escape(element.id)}` : []);
  const hasStates = selectors.some((it) => names.some((name) => it.includes(name)) && !rulesOn(element).some((rule) => rule.selectorText === it));
  if (hasStates || UNKNOWN.test(element.getAttribute("style") ?? "") || declares(element, "height", "min-height")) return null;
  if (element.querySelector("div, p, ul, ol, table, h1, h2, h3, h4, h5, h6")) return null;

  const declared = declarationsOn(element).flatMap((style) => [...style]);
  const resets = declared.length ? [] : ["all: unset", "outline: revert"];
  for (const [name, value] of declared.length ? Object.entries(BUTTON_LOOK) : []) {
    const own = declared.filter((it) => it === name || (it.startsWith(`${name}-`) && !it.endsWith("-radius")));
    if (!own.length) resets.push(`${name}: ${value}`);
    else if (name === "font") resets.push(...["font-family", "font-size", "font-weight", "line-height"].filter((it) => !declared.includes(it)).map((it) => `${it}: inherit`));
    else if (name === "padding") resets.push(...["top", "right", "bottom", "left"].filter((it) => !declared.includes(`padding-${it}`)).map((it) => `padding-${it}: 0`));
    else if (name === "border" && own.filter((it) => it.endsWith("-style")).length < 4) return null;
  }
  const { display, width, boxSizing } = getComputedStyle(element);
  if (!declared.includes("display")) resets.push(...(display === "block" ? ["display: block"] : []));
  const fillsLine = /^(block|flex|grid)$/.test(display) && !/flex|grid/.test(getComputedStyle(element.parentElement).display);
  if (declared.includes("width")) resets.push(...(boxSizing === "content-box" && width !== "auto" ? ["box-sizing: content-box"] : []));
  else if (fillsLine && getComputedStyle(element).float === "none") resets.push("width: 100%");
  return resets;
}

RULES["click-without-keyboard"].remedy = (element) => ({ resets: buttonResets(element) });
