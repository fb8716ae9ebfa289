"""What a document says, checked against a table."""
