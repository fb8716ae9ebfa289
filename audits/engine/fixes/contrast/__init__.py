"""Fixes for text that is too faint."""
