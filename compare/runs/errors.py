class Refused(Exception):
    """The request is not valid, and nothing was changed. The message is for the user."""


class NotYet(Exception):
    """The request has to wait for a job that is under way."""
