"""The pages and API routes of traces, runs and findings, with triage."""
