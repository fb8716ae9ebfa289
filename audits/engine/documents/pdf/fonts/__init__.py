"""Fonts: what each code says, how wide it is, and which glyph draws it."""
