"""What a table means: its measures, periods, totals and derived columns. Totals, diffs and claims all rest on it."""
