"""Each audited page as the browser drew it: its screenshot, tab stops and transcript."""
