"""A large run is split into chunks, which any workers audit, and then joined once."""
