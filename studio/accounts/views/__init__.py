"""Pages for signing in and for managing a project."""
