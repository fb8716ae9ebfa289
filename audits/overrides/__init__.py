"""Asking for, deciding and recording leave to merge in spite of findings."""
