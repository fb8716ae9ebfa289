"""The one answer to "may this merge?". Whatever shows a verdict or a score reads it from `standing`."""
