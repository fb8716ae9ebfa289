"""The fixers and helpers that several rules share."""
