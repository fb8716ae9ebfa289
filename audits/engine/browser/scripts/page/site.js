// What a crawl asks of a live page.
const MOST_LINKS = 2000;

studio.links = () => [...new Set([...document.querySelectorAll("a[href]:not([download])")].map((it) => String(it.href)))].slice(0, MOST_LINKS);

studio.asksForPassword = () => [...document.querySelectorAll("input[type=password]")].filter((it) => it.checkVisibility()).length === 1;
