"""Files in, evidence and differences out. Nothing here imports Django."""
