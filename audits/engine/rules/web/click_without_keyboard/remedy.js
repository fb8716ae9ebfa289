// Each declaration that takes a browser's look off a button, and the properties that show whether it is needed.
const onEachSide = (name) => ["top", "right", "bottom", "left"].map((side) => name.replace("*", side));
const BUTTON_RESETS = {
  "margin: 0": onEachSide("margin-*"),
  "padding: 0": onEachSide("padding-*"),
  "border: 0": onEachSide("border-*-width"),
  "background: none": ["background-color", "background-image"],
  "color: inherit": ["color"],
  "font: inherit": ["font-family", "font-size", "font-weight", "font-style", "line-height"],
  "letter-spacing: inherit": ["letter-spacing"],
  "text-align: inherit": ["text-align"],
  "text-transform: inherit": ["text-transform"],
};
const NOT_IN_BUTTON = "div, p, ul, ol, table, h1, h2, h3, h4, h5, h6";
const OFF_CENTRE = 3;

// A button centres its content from top to bottom, unless it is a flex or grid container.
function wouldRecentre(element) {
  const style = getComputedStyle(element);
  const range = document.createRange();
  range.selectNodeContents(element);
  const [content, box] = [range, element].map((it) => it.getBoundingClientRect());
  const above = content.top - box.top - parseFloat(style.paddingTop) - parseFloat(style.borderTopWidth);
  const below = box.bottom - content.bottom - parseFloat(style.paddingBottom) - parseFloat(style.borderBottomWidth);
  return !/flex|grid/.test(style.display) && content.height > 0 && below - above > 2 * OFF_CENTRE;
}

// What a button with this element's attributes, in its place, lacks to look as it does. The proof checks the result.
function buttonResets(element) {
  if (hasUnresolvedClass(element) || element.querySelector(NOT_IN_BUTTON) || wouldRecentre(element)) return null;
  const own = getComputedStyle(element);
  const fillsLine = /^(block|flex|grid)$/.test(own.display) && !/flex|grid/.test(getComputedStyle(element.parentElement).display);
  const isInFlow = own.float === "none" && !/absolute|fixed/.test(own.position);
  const [hasWidth, hasSize] = [declares(element, "width"), declares(element, "width", "height")];
  const button = document.createElement("button");
  for (const attribute of element.attributes) button.setAttributeNode(attribute.cloneNode());
  element.after(button);
  const other = getComputedStyle(button);
  const differs = (name) => own.getPropertyValue(name) !== other.getPropertyValue(name);
  const resets = [
    own.display === "block" && differs("display") && "display: block",
    hasSize && differs("box-sizing") && `box-sizing: ${own.boxSizing}`,
    fillsLine && isInFlow && !hasWidth && "width: 100%",
    ...Object.keys(BUTTON_RESETS).filter((it) => BUTTON_RESETS[it].some(differs)),
  ];
  button.remove();
  // Text that fills its box has no alignment.
  return resets.filter((it) => it && !(it.startsWith("text-align") && own.display === "inline"));
}

RULES["click-without-keyboard"].remedy = (element) => ({ resets: buttonResets(element) });
