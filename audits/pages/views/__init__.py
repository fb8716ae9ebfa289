"""The pages. Each is a thin caller."""
