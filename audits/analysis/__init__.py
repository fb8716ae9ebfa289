"""Pure functions over findings: policy, baseline, score, gate and patterns."""
