"""Checks that use each thing a studio depends on, and say how to mend it."""
