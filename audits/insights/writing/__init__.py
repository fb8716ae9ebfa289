"""What is written when a run ends."""
