const STARTER_TITLE = /^(untitled( document| page)?|document|title|page title|index|new page( \d)?|insert title here|react app|vue app|vite app|create next app|vite \+ \w+( \+ ts)?)$/i;
const LEAST_WORDS = 6;

// Few of its words are on the page, and none is in the main heading: it may be left from a copy, or be the site's alone.
function isAboutSomethingElse() {
  const [title, page] = [stemsIn(document.title), stemsIn(document.body?.innerText.slice(0, 5000) ?? "")];
  const heading = stemsIn(document.querySelector("h1")?.textContent ?? "");
  if (inspected.isTemplate || title.length < 2 || page.length < LEAST_WORDS || /[^\p{Script=Latin}\P{L}]/u.test(document.title)) return false;
  return !title.some((it) => heading.includes(it)) && title.filter((it) => page.includes(it)).length < title.length / 2;
}

definePlainRule("title-says-nothing", "html", () => {
  if (STARTER_TITLE.test(document.title.trim())) return {};
  if (inspected.evidence?.sharedTitle && document.title.trim()) return { undecided: true, isShared: true };
  return isAboutSomethingElse() ? { undecided: true } : null;
});
