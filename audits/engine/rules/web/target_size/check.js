// axe maps the whole page to find a target's neighbours. Most targets plainly have none that could matter.
const TARGET = `${FOCUSABLE}, details`;
const LEAST_SIZE = 24;

function isCrowded(target) {
  if (inspected.runsScripts) return true;
  const { left, top, right, bottom, width, height } = boxOf(target);
  const margin = Math.min(width, height) >= LEAST_SIZE ? -0.01 : LEAST_SIZE;
  const area = { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
  return target.checkVisibility() && elementsAt(area, TARGET).some((it) => it !== target);
}

Object.assign(RULES["target-size"], { selector: TARGET, isSuspect: isCrowded });
