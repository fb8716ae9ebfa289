"""Fixes for roles, states and names."""
