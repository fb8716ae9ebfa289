"""The API routes that start, follow and cancel runs."""
