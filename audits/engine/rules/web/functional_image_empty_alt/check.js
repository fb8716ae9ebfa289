// alt="" tells assistive technology to pass over an image, which is wrong where the image is the control.
defineRule("functional-image-empty-alt", 'img[alt=""]', (element, virtualNode) => {
  if (hasAriaName(virtualNode)) return null;
  const control = element.parentElement.closest("a[href], button, [role=button], [role=link]");
  if (!control) return listensTo(element, "click") && !element.title.trim() ? {} : null;

  const name = names.accessibleTextVirtual(axe.utils.getNodeFromTree(control)).trim();
  const isFirstImage = control.querySelector("img") === element;
  return isFirstImage && !name ? { related: [control] } : null;
});
