"""Reads pages and templates into one neutral tree that remembers its source."""
