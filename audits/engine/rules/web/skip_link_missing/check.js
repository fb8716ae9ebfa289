// A page that opens with navigation needs an early link past it. Landmarks do not help a sighted keyboard user.
const LINKS_IN_NAVIGATION = 3;
const LINKS_BEFORE_CONTENT = 5;
const ROUTE = /^[/!]/; // such a fragment names a view of a single-page application, and no element

const CLOSED_MENU = "[class*=dropdown-menu], [class*=dropdown-content], [class*=submenu], [class*=sub-menu]";
const TRAIL = "[class*=breadcrumb i], [aria-label*=breadcrumb i]";

const isShown = (element) => dom.isVisibleToScreenReaders(element);

function openingLinks(body, counts = () => true) {
  const heading = [...body.querySelectorAll("h1, h2")].find((it) => !it.closest("header, nav, aside, [role=banner], [role=navigation]"));
  const content = body.querySelector("main, [role=main]") ?? heading;
  const links = [...body.querySelectorAll("a[href]")].filter((it) => isShown(it) && counts(it) && (!content || precedes(it, content)));
  const navigation = links.map((link) => link.closest("nav, [role=navigation]")).find(Boolean);
  const inNavigation = links.filter((link) => link.closest("nav, [role=navigation]"));
  if (inNavigation.length >= LINKS_IN_NAVIGATION && (content || opensWith(body, navigation))) return { links: inNavigation, block: navigation };
  if (!content || links.length < LINKS_BEFORE_CONTENT) return null;
  // Which links a shared header shows differs from page to page; the element that is blamed must not.
  return { links, block: navigation ?? links[0].closest("header, [role=banner]") ?? links[0] };
}

// Whether there would be too few links to skip without those of a breadcrumb trail, or of menus that open on demand.
function whyFew(body, links) {
  const isFewWithout = (selector) => !openingLinks(body, (it) => !it.closest(selector));
  return { isTrail: links.every((it) => it.closest(TRAIL)) && isFewWithout(TRAIL), isInMenus: isFewWithout(CLOSED_MENU) };
}

// With no main landmark or heading to go by: little text before the navigation, and some after.
function opensWith(body, navigation) {
  const range = new Range();
  range.setStart(body, 0);
  range.setEndBefore(navigation);
  const before = range.toString().trim().length;
  return before < 100 && body.textContent.trim().length > before + navigation.textContent.trim().length + 10;
}

defineRule("skip-link-missing", "body", (body) => {
  const opening = window === top && openingLinks(body);
  if (!opening) return null;
  const stops = [...body.querySelectorAll(FOCUSABLE)].filter((it) => it.tabIndex >= 0 && isShown(it));
  const first = stops.indexOf(opening.links[0]);
  let broken = null;
  for (const stop of stops.slice(0, Math.max(SKIP_LINK_WITHIN, first + 1))) {
    const saysSkip = /\b(skip|jump)\b/i.test(`${stop.textContent} ${stop.getAttribute("class")} ${stop.ariaLabel}`);
    const id = stop.localName === "a" ? fragmentOf(stop) : null;
    const target = id && (document.getElementById(id) ?? document.getElementsByName(id)[0]);
    if (target ? precedes(opening.links.at(-1), target) || saysSkip : saysSkip && !id) return null;
    if (id && !target && (saysSkip || stop === stops[0])) broken ??= ROUTE.test(id) ? { undecided: saysSkip, related: [stop] } : { target: id, related: [stop] };
  }
  const mayFold = [...body.querySelectorAll(`summary, button:not(form *), [role=button], ${CLICKABLE}`)].some((it) => precedes(it, opening.links[0]) && isShown(it));
  const hasOtherBypass = mayFold || hasBypassAfter(opening.links.at(-1));
  return { hasOtherBypass, ...(broken ?? { related: [opening.block], ...whyFew(body, opening.links) }) };
});
