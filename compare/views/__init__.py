"""The pages. Each is a thin caller of compare.runs."""
