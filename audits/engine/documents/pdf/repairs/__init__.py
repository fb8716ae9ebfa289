"""Changes to a PDF's tags and properties. None changes what a page shows."""
