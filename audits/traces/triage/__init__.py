"""Answers to what needs review, notes, and owners of findings."""
