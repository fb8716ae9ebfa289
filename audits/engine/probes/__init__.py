"""Probes act on a page instead of reading it. These serve several rules each; a .js file is a probe's page side."""
