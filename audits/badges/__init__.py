"""Public SVG badges for a trace or a branch."""
