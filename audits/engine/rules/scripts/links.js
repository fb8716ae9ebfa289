// What the rules about links and skip links share.
const LINK_CONTEXT = "p, li, dd, td, th, figcaption, blockquote, h1, h2, h3, h4, h5, h6, [role=listitem], [role$=cell]";
const plainName = (element) => (element.ariaLabel || element.textContent).toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim();
const SKIP_LINK_WITHIN = 3;
function fragmentOf(link) {
  const href = link.getAttribute("href") ?? "";
  if (!link.hash || !(href.startsWith("#") || link.pathname === location.pathname || UNKNOWN.test(href))) return null;
  try {
    return decodeURIComponent(link.hash.slice(1));
  } catch {
    return link.hash.slice(1);
  }
}

const hasBypassAfter = (link) => [...document.querySelectorAll(`main, [role=main], ${HEADING}`)].some((it) => precedes(link, it) && it.checkVisibility());
