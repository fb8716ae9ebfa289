"""Runs that audit URLs instead of files."""
