const VAGUE_LINK = /^(click here|here|more|read more|learn more|see more|link|this link|this|go|details|more details|more info|more information|find out more|view more|continue reading|click|this page|download|pdf|html|epub|plain text|hier|mehr|cliquez ici|ici|aquí|más)$/;

// A link's context in a table is its own cell and that cell's headers (H79). The other cells of its row are not.
function isInHeadedCell(link) {
  const cell = link.closest("td, [role$=cell]");
  if (!cell) return false;
  const others = childrenOf(cell.parentElement).filter((it) => it !== cell);
  const hasSubject = others.some((it) => textOf(it) && !it.querySelector("a[href]"));
  return cell.hasAttribute("headers") || others.some((it) => it.matches("th, [role=rowheader]")) || (!hasSubject && cell.closest("table, [role=table], [role=grid]")?.querySelector("th, [role$=header]"));
}

function hasContext(link) {
  if (link.matches("[aria-describedby], [title]") || isInHeadedCell(link)) return true;
  const blocks = [...lineage(link.parentElement)].filter((it) => it.matches(LINK_CONTEXT));
  const hasOwnText = [...link.parentElement.childNodes].some((it) => it.nodeType === Node.TEXT_NODE && /\p{L}/u.test(it.data));
  return hasOwnText || blocks.some((block) => plainName(block) !== plainName(link));
}

defineRule("link-vague", "a[href], [role=link]", (link, virtualNode) => {
  // A picture or another element may give the name, or add to it.
  const isOwnText = !link.matches("[aria-labelledby], :has(img, svg)");
  if (!VAGUE_LINK.test(isOwnText ? plainName(link) : wordsIn(names.accessibleTextVirtual(virtualNode))) || hasContext(link)) return null;
  // A heading above it is not context by WCAG's letter, but many testers accept it.
  const hasHeading = [...document.querySelectorAll("h1, h2, h3, h4, h5, h6")].some((it) => precedes(it, link));
  if (link.closest("td, [role$=cell]")) return {};
  return { undecided: hasHeading || !inspected.isPage || inspected.isTemplate };
});
