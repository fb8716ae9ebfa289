"""Accessible variants: those that a tenant saved, and the starters that ship with the studio."""
