"""Reads the evidence of a scene from its templates and scripts."""
