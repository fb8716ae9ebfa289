const MOST_LINKS_COMPARED = 500;
const LINK = "a[href], [role=link]";

// Where a script does the leading, its code stands for the address.
const targetOf = (link) => (link.hasAttribute("href") ? URL.parse(link.getAttribute("href"), document.baseURI)?.href ?? "" : handlerOf(link, "click")).replace(/(\/index\.html?|\/)(?=$|[?#])/, "");
const nameOf = (link) => plainName(link) || wordsIn(link.querySelector("img")?.alt ?? "");
// Outside a sentence, an item or a cell, links share a context only if they stand side by side.
const contextOf = (link) => link.closest(LINK_CONTEXT) ?? (link.closest("svg") ?? link).parentElement;

definePlainRule("links-alike", LINK, (link) => {
  const [context, name] = [contextOf(link), nameOf(link)];
  if (!context || !name || link.matches("[aria-describedby], [aria-labelledby], [title]")) return null;
  const others = [...context.querySelectorAll(LINK)];
  const twin = others.length <= MOST_LINKS_COMPARED && others.find((it) => precedes(it, link) && nameOf(it) === name && contextOf(it) === context && targetOf(it) !== targetOf(link));
  return twin ? { undecided: true, related: [twin] } : null;
});
