// Links and images can be dragged anyway, so `draggable` says nothing there.
const DRAGGED = `[draggable=true]:not(a, img), [cdkdrag], [${LISTENERS}~=dragstart]:not(a, img, [draggable=false])`;
const DRAGS = /^(vue ?|react ?)?(draggable|sortable)( next)?$|^(dnd|drag ?drop) ?context$/;
const MOVES = /\b(move|reorder|up|down)\b/;

const isDragged = (element) => element.matches(DRAGGED) || (element.hasAttribute(OPAQUE) && (DRAGS.test(wordsIn(componentOf(element))) || writtenOf(element).props?.includes("cdkdrag")));
const CANDIDATES = `${DRAGGED}, [${OPAQUE}]`;

definePlainRule("drag-only", CANDIDATES, (element) => {
  // One answer serves for everything that the page lets people drag.
  if (!isDragged(element) || [...element.getRootNode().querySelectorAll(CANDIDATES)].find(isDragged) !== element) return null;
  const hasButtons = [...element.querySelectorAll("button, [role=button], [role=menuitem]")].some((it) => MOVES.test(plainName(it)));
  return hasButtons ? null : { undecided: true };
});
