"""Files made from a comparison. They are never used as evidence."""
