// axe-core wants more text than link. A short sentence that ends in a long link is running text too.
const FEW_WORDS = /\p{L}{2,}\s+\p{L}{2,}/u;

function followsWords(link) {
  const isInline = link.matches("a[href]:not([role])") && getComputedStyle(link).display === "inline" && dom.isVisibleOnScreen(link);
  let before = "";
  for (let node = link.previousSibling; node && node.nodeType !== Node.ELEMENT_NODE; node = node.previousSibling) {
    if (node.nodeType === Node.TEXT_NODE) before = node.data + before;
  }
  return isInline && hasWords(link) && !link.firstElementChild && FEW_WORDS.test(before);
}

const isInText = axe.utils.getRule("link-in-text-block").matches;
axe.configure({ rules: [{ id: "link-in-text-block", matches: (link, ...rest) => isInText(link, ...rest) || followsWords(link) }] });
