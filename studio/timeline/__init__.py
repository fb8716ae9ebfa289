"""Append-only events, and the socket that tells open pages about them."""
