"""What pages and routes read. Each function takes what `rollups.py` has already scoped to the actor."""
