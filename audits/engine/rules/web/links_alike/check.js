const MOST_LINKS_COMPARED = 500;
const LINK = "a[href], [role=link]";

// Where a script does the leading, its code stands for the address.
const targetOf = (link) => (link.hasAttribute("href") ? URL.parse(link.getAttribute("href"), document.baseURI)?.href ?? "" : handlerOf(link, "click")).replace(/(\/index\.html?|\/)(?=$|[?#])/, "");
const nameOf = (link) => wordsIn(link.ariaLabelledByElements?.map(textOf).join(" ") ?? "") || plainName(link) || wordsIn(link.querySelector("img")?.alt || link.getAttribute("title") || "");
// A title that is not the name is a description, which may tell two links apart.
const isDescribed = (link) => link.hasAttribute("aria-describedby") || (link.hasAttribute("title") && wordsIn(link.getAttribute("title")) !== nameOf(link));
// Outside a sentence, an item or a cell, links share a context only if they stand side by side.
const contextOf = (link) => link.closest(LINK_CONTEXT) ?? (link.closest("svg") ?? link).parentElement;

definePlainRule("links-alike", LINK, (link) => {
  const [context, name] = [contextOf(link), nameOf(link)];
  if (!context || !name || isDescribed(link)) return null;
  const others = [...context.querySelectorAll(LINK)];
  const twin = others.length <= MOST_LINKS_COMPARED && others.find((it) => precedes(it, link) && nameOf(it) === name && contextOf(it) === context && targetOf(it) !== targetOf(link));
  return twin ? { undecided: true, related: [twin] } : null;
});
