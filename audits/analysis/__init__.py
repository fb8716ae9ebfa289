"""Pure functions over findings: score, gate and patterns."""
