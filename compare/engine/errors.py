class CompareError(Exception):
    """A file cannot be read, or a pair cannot be compared. The message tells the user why, and what to do."""
