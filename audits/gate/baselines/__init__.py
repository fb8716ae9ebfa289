"""What a run is compared with: the target branch, a pinned run, and accepted debt."""
