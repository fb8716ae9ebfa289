"""A run from start to end: submit, execute, store, download."""
