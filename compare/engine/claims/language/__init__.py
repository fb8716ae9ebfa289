"""English as reports write it: words, numbers and periods. Nothing here knows of a table."""
