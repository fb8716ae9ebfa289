"""A project's policy in a studio: where it comes from, and changing it."""
