"""Compares one file with many, across tables and narratives."""
