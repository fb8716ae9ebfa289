"""Probes use a page instead of reading it. Each has its page-side half in browser/scripts/probes/."""
