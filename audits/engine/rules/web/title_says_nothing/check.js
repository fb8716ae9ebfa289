const STARTER_TITLE = /^(untitled( document| page)?|document|new page( \d)?|insert title here|react app|vite app|vite \+ \w+( \+ ts)?)$/i;
defineRule("title-says-nothing", "html", () => (STARTER_TITLE.test(document.title.trim()) ? {} : null));
