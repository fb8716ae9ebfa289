"""The API routes through which other systems report an event."""
