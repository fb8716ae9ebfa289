// The page's side of accessibility_tree.py.
const MOST_CUSTOM_ELEMENTS = 200;

const isCustomElement = (element) => element.localName.includes("-") && element.matches(":defined") && element.namespaceURI === HTML;
const hasGeneratedWords = (element) => ["::before", "::after"].some((part) => /"[^"]*[\p{L}\p{N}]/u.test(getComputedStyle(element, part).content));

// axe-core reads neither CSS `content` nor what a script sets through ElementInternals or an element reference.
function mayBeNamedUnseen(element) {
  if (inspected.runsScripts) return true;
  const referred = (element.getAttribute("aria-labelledby") ?? "").split(/\s+/).map((id) => document.getElementById(id));
  return [element, ...(element.labels ?? []), ...referred].filter(Boolean).flatMap(withParts).some(hasGeneratedWords);
}

let customElementsAsked = [];

studio.countCustomElements = () => {
  const within = (root) => [...root.querySelectorAll("*")].flatMap((it) => [it, ...(it.shadowRoot ? within(it.shadowRoot) : [])]);
  customElementsAsked = within(document).filter((it) => isCustomElement(it) && !it.hasAttribute("role")).slice(0, MOST_CUSTOM_ELEMENTS);
  return customElementsAsked.length;
};

studio.customElement = (number) => customElementsAsked[number];
studio.elementOf = (handle) => handles[handle];

studio.mirror = (number, attributes) => {
  for (const [name, value] of Object.entries(attributes)) if (!customElementsAsked[number].hasAttribute(name)) customElementsAsked[number].setAttribute(name, value);
};
