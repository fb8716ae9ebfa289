"""The API routes of traces and findings."""
