"""Each branch's current findings and verdict."""
