"""Tables: read as text into DuckDB, which narrows the work; what a cell means is decided in `values`."""
