"""What every page and route shares: headers, limits, health, the API root and template tags."""
