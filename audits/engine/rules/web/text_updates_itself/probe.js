const LEAST_CHANGES = 2; // one change is a message that comes or goes
let watcher = null;
let texts = new Map(); // by element: its latest text, and how often that has changed

function noteText(element) {
  const [text, known] = [textOf(element), texts.get(element)];
  if (text && text !== known?.text) texts.set(element, { text, count: (known?.count ?? 0) + 1 });
}

studio.watchText = () => {
  texts = new Map();
  watcher = new MutationObserver((records) => new Set(records.map((it) => (it.type === "childList" ? it.target : it.target.parentElement))).forEach((it) => it && noteText(it)));
  watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
};

// 2.2.2 is about text that changes beside other content. A sign of progress stands for waiting.
const distracts = (element) => element.checkVisibility(SHOWN) && textOf(element) !== document.body.innerText.trim() && !element.closest("[role=progressbar], [aria-busy=true]");
const restless = () => [...texts].find(([element, { count }]) => count >= LEAST_CHANGES && distracts(element))?.[0];

studio.hasRestlessText = () => Boolean(restless());
studio.restlessText = () => {
  watcher.disconnect();
  const element = restless();
  return element && !hasPauseControl() ? [sighted("text-updates-itself", element, { undecided: true })] : [];
};
