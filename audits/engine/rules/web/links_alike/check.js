const MOST_LINKS_COMPARED = 500;

const targetOf = (link) => link.href.replace(/(\/index\.html?|\/)(?=$|[?#])/, "");

defineRule("links-alike", "a[href]", (link) => {
  const context = link.closest(LINK_CONTEXT);
  const name = plainName(link);
  if (!context || !name || link.matches("[aria-describedby], [aria-labelledby], [title]")) return null;
  const others = [...context.querySelectorAll("a[href]")].slice(0, MOST_LINKS_COMPARED).filter((it) => it.closest(LINK_CONTEXT) === context);
  const twin = others.find((it) => precedes(it, link) && plainName(it) === name && targetOf(it) !== targetOf(link));
  return twin ? { undecided: true, related: [twin] } : null;
});
