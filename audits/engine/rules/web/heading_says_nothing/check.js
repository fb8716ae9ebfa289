const STARTER_HEADING = /^(untitled|heading( \d)?|(card|modal|section|page) (title|heading)|your (heading|title) here|title goes here|lorem ipsum.*)$/i;

definePlainRule("heading-says-nothing", HEADING, (it) => (STARTER_HEADING.test(it.textContent.trim()) ? { undecided: true } : null));
