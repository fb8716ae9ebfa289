"""Finds the styles of an app as its build would, and builds them. Nothing of the project runs."""
