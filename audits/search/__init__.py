"""One search over traces, files and rules."""
