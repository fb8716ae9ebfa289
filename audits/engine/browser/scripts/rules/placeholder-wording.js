// Words that a tool or a starter project left behind.
const FILE_NAME = /^[\w %()./-]+\.(png|jpe?g|gif|svg|webp|avif|bmp|tiff?)$|^(img|dsc|dscn|pxl|image|screenshot)[ _-]?\d{3,}[\w .-]*$/i;
const SAYS_NOTHING = /^(image|img|picture|photo|graphic|alt|alt text|untitled|placeholder)$/i;
const STARTER_TITLE = /^(untitled( document| page)?|document|new page( \d)?|insert title here|react app|vite app|vite \+ \w+( \+ ts)?)$/i;
const STARTER_HEADING = /^(untitled|heading( \d)?|your (heading|title) here|title goes here|lorem ipsum.*)$/i;

defineRule("alt-says-nothing", "img[alt]", ({ alt }) => (FILE_NAME.test(alt.trim()) || SAYS_NOTHING.test(alt.trim()) ? { alt } : null));

defineRule("title-says-nothing", "html", () => (STARTER_TITLE.test(document.title.trim()) ? {} : null));

defineRule("heading-says-nothing", "h1, h2, h3, h4, h5, h6", (it) => (STARTER_HEADING.test(it.textContent.trim()) ? { undecided: true } : null));
