"""Fixes for people who use a keyboard."""
