const VAGUE_LINK = /^(click here|here|more|read more|learn more|see more|link|this link|this|go|details|hier|mehr|cliquez ici|ici|aquí|más)$/;
function hasContext(link) {
  if (link.matches("[aria-describedby], [aria-labelledby], [title]") || link.closest("td, [role$=cell]")) return true;
  const blocks = [...lineage(link.parentElement)].filter((it) => it.matches(LINK_CONTEXT));
  const hasOwnText = [...link.parentElement.childNodes].some((it) => it.nodeType === Node.TEXT_NODE && /\p{L}/u.test(it.data));
  return hasOwnText || blocks.some((block) => plainName(block) !== plainName(link));
}

defineRule("link-vague", "a[href], [role=link]", (link) => {
  if (!VAGUE_LINK.test(plainName(link)) || link.querySelector("img, svg") || hasContext(link)) return null;
  // A heading above it is not context by WCAG's letter, but many testers accept it.
  const hasHeading = [...document.querySelectorAll("h1, h2, h3, h4, h5, h6")].some((it) => precedes(it, link));
  return { undecided: hasHeading || !inspected.isPage || inspected.isTemplate };
});
