"""Opens PDF files, and says why one cannot be opened."""
