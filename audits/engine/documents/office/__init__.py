"""What Word, Excel and PowerPoint files have in common: properties, drawings, links, colours and patching."""
