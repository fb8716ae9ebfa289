const BULLET = /^\s*([•●◦▪■*–-]|\d{1,2}[.)])\s+\S/;
defineRule("fake-list", ":is(p, div, td):has(> br ~ br)", (element) => {
  const marks = element.innerText.split("\n").flatMap((line) => BULLET.exec(line)?.[1] ?? []);
  const isOneRun = new Set(marks).size === 1 || marks.every((mark, at) => parseInt(mark) === at + 1);
  return marks.length >= 3 && isOneRun && !element.closest("pre, code") ? {} : null;
});
