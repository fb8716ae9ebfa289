"""Seeing a run: each page as the browser drew it, the table of criteria, and audits of live sites."""
