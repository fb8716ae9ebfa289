"""The commands that need Django. Each sets it up only when it runs."""
