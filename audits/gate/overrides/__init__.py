"""Requesting and approving a merge in spite of findings."""
