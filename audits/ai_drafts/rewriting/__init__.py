"""A file rewritten by the model from an instruction."""
