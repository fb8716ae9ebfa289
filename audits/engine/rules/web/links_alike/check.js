const MOST_LINKS_COMPARED = 500;
const LINK = "a[href], area[href], [role=link]";

// Where a script does the leading, its code stands for the address.
const targetOf = (link) => (link.hasAttribute("href") ? URL.parse(link.getAttribute("href"), document.baseURI)?.href ?? "" : handlerOf(link, "click")).replace(/(\/index\.html?|\/)(?=$|[?#])/, "");
const nameOf = (link) => wordsIn(link.ariaLabelledByElements?.map(textOf).join(" ") ?? "") || plainName(link) || wordsIn(link.alt || link.querySelector("img")?.alt || link.querySelector("[aria-label]")?.ariaLabel || link.getAttribute("title") || "");
// A title that is not the name is a description, which may tell two links apart.
const isDescribed = (link) => link.hasAttribute("aria-describedby") || (link.hasAttribute("title") && wordsIn(link.getAttribute("title")) !== nameOf(link));
// Outside a sentence, an item or a cell, links share a context only if they are in one block.
const isBlock = (element) => !/^(inline|contents|none)$/.test(getComputedStyle(element).display) || element.hasAttribute(OPAQUE);
const contextOf = (link) => link.closest(LINK_CONTEXT) ?? link.closest("map") ?? [...lineage(link.closest("svg") ?? link)].slice(1).find(isBlock);

definePlainRule("links-alike", LINK, (link) => {
  const [context, name] = [contextOf(link), nameOf(link)];
  if (!context || !name || isDescribed(link)) return null;
  const others = [...context.querySelectorAll(LINK)];
  const twin = others.length <= MOST_LINKS_COMPARED && others.find((it) => precedes(it, link) && nameOf(it) === name && contextOf(it) === context && targetOf(it) !== targetOf(link));
  return twin ? { undecided: true, related: [twin] } : null;
});
