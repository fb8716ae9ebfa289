"""Colours as CSS writes them, their contrast, and design tokens."""
