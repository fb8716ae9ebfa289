"""Renders markup in Chromium and runs the rules on it."""
