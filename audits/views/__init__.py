"""The audit pages: thin callers of audits.runs."""
