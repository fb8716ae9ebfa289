// The measures of a whole page, for its screenshot.
const TALLEST_VIEW = 6000;

function boxOnPage(element) {
  const box = element?.isConnected && element !== document.documentElement && element.getBoundingClientRect();
  if (!box || !hasArea(box, 1) || box.right + scrollX <= 0 || box.bottom + scrollY <= 0 || box.top + scrollY >= TALLEST_VIEW) return null;
  const [left, top, width, height] = [box.left + scrollX, box.top + scrollY, box.width, box.height].map(Math.round);
  return { left, top, width, height };
}

studio.boxesOf = (wanted) => {
  const restoreText = maskStandIns();
  const boxes = wanted.map((handle) => boxOnPage(handles[handle]));
  restoreText();
  return boxes;
};

studio.beginView = () => {
  removeOutline = maskStandIns();
  const bottoms = [...(document.body?.children ?? [])].map((it) => it.getBoundingClientRect().bottom + scrollY + 16);
  const height = inspected.isPage ? document.documentElement.scrollHeight : Math.max(120, ...bottoms);
  return { width: innerWidth, height: Math.ceil(Math.min(TALLEST_VIEW, height)) };
};
