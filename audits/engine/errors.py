class AuditError(Exception):
    """No audit can take place. The message is written for the user."""


class BrowserUnavailable(AuditError):
    pass


class FileError(Exception):
    """One file cannot be audited. The message gives the cause; the other files go on."""
