"""Files in, findings out. Nothing here needs Django."""
