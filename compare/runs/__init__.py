"""What pages and API routes both do with comparisons. Permissions are checked here."""
