"""One folder for each web rule, named after its id. docs/extending.md says what goes in it."""
