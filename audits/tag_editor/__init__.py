"""The tag editor: a person corrects and confirms a PDF's tags."""
