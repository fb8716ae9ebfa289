const STARTER_HEADING = /^(untitled|heading( \d)?|(card|modal|section|page) (title|heading)|your (heading|title) here|title goes here|lorem ipsum.*)$/i;

definePlainRule("heading-says-nothing", "h1, h2, h3, h4, h5, h6", (it) => (STARTER_HEADING.test(it.textContent.trim()) ? { undecided: true } : null));
