// What a crawl asks of a live page.
const MOST_LINKS = 2000;

studio.links = () => [...new Set([...document.querySelectorAll("a[href]:not([download])")].map((it) => String(it.href)))].slice(0, MOST_LINKS);

// The tab is used again, and each page should find it as a new one would be.
studio.forgetPage = () => {
  window.name = "";
  if (origin !== "null") sessionStorage.clear();
};

studio.asksForPassword = () => [...document.querySelectorAll("input[type=password]")].filter((it) => it.checkVisibility()).length === 1;
