"""What every feature uses: finding a trace or a run, rows, URL prefixes, and helpers for routes and forms."""
