"""Reading of file formats that both audits and comparisons need. Nothing here imports Django."""
