"""Each branch's current findings, and the baseline that a run is compared with."""
