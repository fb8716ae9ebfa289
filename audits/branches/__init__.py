"""Each branch's current findings."""
