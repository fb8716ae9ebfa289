"""Fixes for headings, landmarks, lists, tables and the page as a whole."""
