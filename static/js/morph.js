/** Makes `old` like `fresh` in place, so that focus, scrolling and a click that is under way survive. */
export function morph(old, fresh, keepsValue) {
  if (old.nodeName !== fresh.nodeName || old.id !== fresh.id) return old.replaceWith(fresh);
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  const isField = old.matches("input, select, textarea");
  const { value, checked } = isField && keepsValue(old) ? old : fresh;
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const [before, after] = [[...old.childNodes], [...fresh.childNodes]];
  after.forEach((node, at) => (before[at] ? morph(before[at], node, keepsValue) : old.append(node)));
  for (const node of before.slice(after.length)) node.remove();
  if (old.type === "checkbox") old.checked = checked;
  else if (isField && old.value !== value) old.value = value;
}
