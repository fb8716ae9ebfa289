"""A PDF holds placed letters. Lines, tables, running headers, footnotes and paragraphs are found from their geometry."""
