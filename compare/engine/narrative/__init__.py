"""Documents read as prose, and compared passage by passage."""
