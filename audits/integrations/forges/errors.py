class ForgeError(Exception):
    """The message is for the user, and may be shown on a pull request."""


class Refused(ForgeError):
    """Asking again would not help."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


class TooLarge(Refused):
    pass


class Unavailable(ForgeError):
    """It may go better later."""


class RateLimited(Unavailable):
    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.seconds = seconds
