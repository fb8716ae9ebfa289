"""What many files' findings say together. It reads findings only, and never a file."""
