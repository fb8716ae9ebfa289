class Refused(Exception):
    """The request does not fit the state of things, and nothing was changed. The message is for the user."""


class Overtaken(Refused):
    """Someone else decided first. The late decision is kept in the fix's history."""
