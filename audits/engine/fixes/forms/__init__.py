"""Fixes for fields and their labels."""
