"""One module for each format. Each has a `read(path)` that gives a Document."""
