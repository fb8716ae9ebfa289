"""Edits to source text."""
