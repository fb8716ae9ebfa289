"""Files into stored tables."""
