"""A review from start to end: proposing, deciding, verifying and handing over. Pages and API share these."""
