"""A PDF holds placed letters. Lines, tables, headers, footnotes and paragraphs are found by geometry."""
