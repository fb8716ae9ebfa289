// Contrast in the page's other themes: the dark scheme, and a class or an attribute on <html> or <body>.
const THEME_CLASS = /^((is|theme|mode|app)[-_]+)?(dark|night|light)([-_]*(theme|mode))?$/i;
const THEME_ATTRIBUTE = /\[(data-[\w-]*(?:theme|mode|scheme)[\w-]*)[~*]?="([\w-]*(?:dark|night|light)[\w-]*)"]/g;
const TEXT_RULES = ["color-contrast", "placeholder-contrast"];
let [usualPage, leaveTheme] = [null, () => {}];

const roots = () => [document.documentElement, document.body];
const pageColour = () => possibleColours(document.querySelector("main") ?? document.body)[0]?.behind;

function themesOf(facts) {
  const attributes = () => facts.all.flatMap((rule) => [...rule.selectorText.matchAll(THEME_ATTRIBUTE)].map(([, name, value]) => `${name}=${value}`));
  return (facts.themes ??= [...new Set([...[...facts.classes].filter((it) => THEME_CLASS.test(it)).map((it) => `class=${it}`), ...attributes()])]);
}

PROBES.themes = () => allSheetFacts().flatMap(themesOf).length > 0 && document.body.textContent.trim();
PROBES.darkScheme = () => stylesMention(/prefers-color-scheme|light-dark\(|color-scheme:[^;}]*light[^;}]*dark/) || document.querySelector("meta[name=color-scheme][content*=dark]");

studio.noteUsualTheme = () => void (usualPage = pageColour());
studio.themes = () => [...new Set(allSheetFacts().flatMap(themesOf))];

// Switches it on or, where the page starts with it, off. Returns which theme that gives, or null if it is the same.
studio.enterTheme = (theme) => {
  const [name, value] = theme.split("=");
  const isOn = roots().some((it) => it.getAttribute(name)?.split(/\s+/).includes(value));
  const isDark = /dark|night/i.test(value) !== isOn;
  if (!usualPage || isDark === usualPage.getRelativeLuminance() < 0.2) return null;
  // Where each theme has a class, the page is never without one.
  if (isOn && name === "class" && studio.themes().some((it) => it.startsWith("class=") && /dark|night/i.test(it) === isDark)) return null;
  const before = roots().map((it) => [it, it.getAttribute(name)]);
  for (const [root, was] of before) {
    const others = name === "class" ? (was?.split(/\s+/) ?? []).filter((it) => !THEME_CLASS.test(it)) : [];
    root.setAttribute(name, [...others, ...(isOn ? [] : [value])].join(" "));
  }
  leaveTheme = () => before.forEach(([root, was]) => (was === null ? root.removeAttribute(name) : root.setAttribute(name, was)));
  return isDark ? "dark" : "light";
};

studio.leaveTheme = () => leaveTheme();

// A component may get the theme's background and text colour from a layout. Without them it is not in the theme.
studio.faintInTheme = async (state, isBySystem) => {
  const now = pageColour();
  const hasTurned = Boolean(now && usualPage) && contrastOf(now, usualPage) > 2;
  if (!hasTurned && !isBySystem && (inspected.isPage || declares(document.body, ...FILL))) return [];
  const found = await faintText(document, state, TEXT_RULES);
  return found.filter((it) => hasTurned || (it.declared.ground === "painted" && !it.declared.inheritsColour));
};
