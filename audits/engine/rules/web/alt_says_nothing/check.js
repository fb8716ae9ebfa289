// Words that a tool or a starter project left behind.
const FILE_NAME = /^[\w %()./-]+\.(png|jpe?g|gif|svg|webp|avif|bmp|tiff?)$|^(img|dsc|dscn|pxl|image|screenshot)[ _-]?\d{3,}[\w .-]*$/i;
const SAYS_NOTHING = /^(image|img|picture|photo|graphic|alt|alt text|untitled|placeholder)$/i;
defineRule("alt-says-nothing", "img[alt]", ({ alt }) => (FILE_NAME.test(alt.trim()) || SAYS_NOTHING.test(alt.trim()) ? { alt } : null));
