"""Signing in, members, tokens and the settings of a project."""
