"""Uploads: their limits, unpacking, and storage by content."""
