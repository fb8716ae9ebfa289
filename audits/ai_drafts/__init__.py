"""Alt text and rewrites that a model drafts for a person."""
