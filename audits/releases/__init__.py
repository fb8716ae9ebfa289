"""Approving a release by the run of exactly its files."""
