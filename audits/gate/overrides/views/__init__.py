"""The queue, one override, the request form and the exceptions file."""
