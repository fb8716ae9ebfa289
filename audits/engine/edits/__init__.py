"""Edits to source text, and how each dialect spells them."""
