"""The Insights page: patterns, templates, trends and heatmaps over stored findings."""
