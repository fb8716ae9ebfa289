"""A stored run from start to end: submitting, executing, storing and reading it. Pages and API share these."""
