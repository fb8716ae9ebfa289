"""Infers blocks from where things stand on the page and how they look."""
