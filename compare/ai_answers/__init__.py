"""Summaries and answers that a model writes from a comparison's evidence."""
