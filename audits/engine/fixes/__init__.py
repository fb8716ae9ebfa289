"""Repairs: one module for each fix, and what applies and verifies them. `repair.repair` is the entrance."""
