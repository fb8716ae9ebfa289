"""What the components of common libraries render, as data. docs/extending.md explains the format."""
